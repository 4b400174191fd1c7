#include "mappings/rule.h"

#include <ctype.h>

const Row *branch_row(const Branch *branch, const char *param) {
  for (size_t i = 0; i < branch->rows.count; i++)
    if (!branch->rows.items[i].added && strcmp(branch->rows.items[i].name, param) == 0)
      return &branch->rows.items[i];
  return NULL;
}

bool row_changes_call(const Row *row) {
  return row->to || row->into || row->writes_default || row->drop || row->unsupported ||
         row->value.count || row->wrap.count;
}

const char *name_last_part(const char *name) {
  const char *dot = strrchr(name, '.');
  return dot ? dot + 1 : name;
}

bool name_is_member(const char *name) {
  const char *owner = name_last_part(name);
  if (owner == name)
    return false;
  for (owner--; owner > name && owner[-1] != '.';)
    owner--;
  return isupper((unsigned char)owner[*owner == '@']);
}
