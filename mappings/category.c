#include "mappings/category.h"

#include "mappings/api.h"

static const struct {
  const char *code, *en, *zh;
} categories[] = {
    [CATEGORY_NONE] = {"unmapped", "Not mapped yet", "尚无映射"},
    [CATEGORY_IDENTICAL] = {"identical", "Same name and parameters", "参数与 API 名均一致"},
    [CATEGORY_NAME_DIFFERS] = {"name-differs", "Same parameters, other name",
                               "参数一致但 API 名不一致"},
    [CATEGORY_PARAMETER_NAMES] = {"parameter-names", "Only parameter names differ",
                                  "仅参数名不一致"},
    [CATEGORY_TARGET_HAS_MORE] = {"target-has-more", " has more parameters", " 参数更多"},
    [CATEGORY_DEFAULTS_DIFFER] = {"defaults-differ", "Defaults differ", "参数默认值不一致"},
    [CATEGORY_TORCH_HAS_MORE] = {"torch-has-more", "torch has more parameters", "torch 参数更多"},
    [CATEGORY_USAGE_DIFFERS] = {"usage-differs", "Parameter usage differs", "输入参数用法不一致"},
    [CATEGORY_TYPE_DIFFERS] = {"type-differs", "Parameter type differs", "输入参数类型不一致"},
    [CATEGORY_RETURN_DIFFERS] = {"return-differs", "Return type differs", "返回参数类型不一致"},
    [CATEGORY_COMPOSITE] = {"composite", "Built from several calls", "组合替代实现"},
    [CATEGORY_REMOVABLE] = {"removable", "Can be deleted", "可删除"},
    [CATEGORY_MISSING] = {"missing", "No counterpart", "功能缺失"},
};

const char *category_code(Category category) {
  return categories[category].code;
}

void category_write_title(Buffer *out, const Catalog *catalog, Category category,
                          Language language) {
  if (category == CATEGORY_TARGET_HAS_MORE)
    buffer_puts(out, SAY(language, catalog_target_title(catalog), catalog_target_root(catalog)));
  buffer_puts(out, SAY(language, categories[category].en, categories[category].zh));
}
