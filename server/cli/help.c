// The text of --help.
#include "server/cli/command.h"

#define TARGET_EN                                                                                  \
  "  --target NAME     The framework to port to: paddle (the default) or mindspore\n"
#define TARGET_ZH "  --target 名称     目标框架：paddle（默认）或 mindspore\n"
#define COMMON_EN                                                                                  \
  "  --lang en|zh      The language of messages (default: from torchport.json, or the locale)\n"   \
  "  -h, --help        Show this help\n"
#define COMMON_ZH                                                                                  \
  "  --lang en|zh      消息语言（默认取自 torchport.json 或系统区域设置）\n"      \
  "  -h, --help        显示本帮助\n"
#define PATHS_EN                                                                                   \
  "A folder is searched for .py and .ipynb files. The default path is the current folder.\n"       \
  "The rest of the project is read too, to follow imports, and is never changed.\n"                \
  "Settings come from the nearest torchport.json at or above each file.\n"
#define PATHS_ZH                                                                                   \
  "路径为目录时查找其中的 .py 和 .ipynb 文件，默认为当前目录。\n"           \
  "为追踪导入关系，还会读取项目中的其他文件，但不会改动它们。\n"      \
  "设置取自各文件所在目录或其上级目录中最近的 torchport.json。\n"

static const char *const pages[][2] = {
    [COMMAND_NONE] =
        {
            "torchport ports PyTorch code to Paddle or MindSpore.\n\n"
            "Usage: torchport COMMAND [OPTIONS]\n\n"
            "Commands:\n"
            "  check [PATH...]   List each use of torch that needs porting\n"
            "  fix [PATH...]     Port files, and list what is left\n"
            "  explain API       Show how one torch API maps\n"
            "  verify SCRIPT     Run a script and its port, and show where they first differ\n"
            "  server            Run the language server for an editor\n\n"
            "Options:\n" COMMON_EN "  --version         Show the version\n\n"
            "'torchport COMMAND --help' describes a command.\n",

            "torchport 将 PyTorch 代码迁移到 Paddle 或 MindSpore。\n\n"
            "用法：torchport 命令 [选项]\n\n"
            "命令：\n"
            "  check [路径...]   列出每一处需要迁移的 torch 用法\n"
            "  fix [路径...]     迁移文件，并列出剩余的问题\n"
            "  explain API       显示某个 torch API 的映射关系\n"
            "  verify 脚本       运行脚本及其迁移结果，指出最先出现差异的位置\n"
            "  server            为编辑器运行语言服务器\n\n"
            "选项：\n" COMMON_ZH "  --version         显示版本\n\n"
            "用“torchport 命令 --help”查看各命令的说明。\n",
        },
    [COMMAND_CHECK] =
        {
            "Usage: torchport check [PATH...] [OPTIONS]\n\n"
            "Lists each use of torch that needs porting.\n" PATHS_EN "\nOptions:\n" TARGET_EN
            "  --format FORMAT   text (the default), json, github or sarif\n"
            "  --statistics      Sum up instead: the share that ports by itself, counts by\n"
            "                    category, and the blocking APIs\n" COMMON_EN
            "\nExit status: 0 no findings, 1 findings, 2 an error.\n",

            "用法：torchport check [路径...] [选项]\n\n"
            "列出每一处需要迁移的 torch 用法。\n" PATHS_ZH "\n选项：\n" TARGET_ZH
            "  --format 格式     text（默认）、json、github 或 sarif\n"
            "  --statistics      只输出统计：可自动迁移的比例、各分类的数量和阻碍迁移的 "
            "API\n" COMMON_ZH "\n退出状态：0 没有问题，1 发现问题，2 出错。\n",
        },
    [COMMAND_FIX] =
        {
            "Usage: torchport fix [PATH...] [OPTIONS]\n\n"
            "Ports files in place, and lists what is left.\n" PATHS_EN "\nOptions:\n" TARGET_EN
            "  --diff            Print a patch and write nothing\n"
            "  --out DIR         Write a ported copy into DIR instead\n"
            "  --safe-only       Leave out the rewrites that need review\n"
            "  --style STYLE     faithful (the default) keeps torch's behaviour, with helpers;\n"
            "                    native writes plain layers and says what differs\n" COMMON_EN
            "\nExit status: 0 nothing left, 1 findings left, 2 an error.\n",

            "用法：torchport fix [路径...] [选项]\n\n"
            "就地迁移文件，并列出剩余的问题。\n" PATHS_ZH "\n选项：\n" TARGET_ZH
            "  --diff            只打印补丁，不写入文件\n"
            "  --out 目录        将迁移后的副本写入该目录\n"
            "  --safe-only       跳过需要人工复核的转写\n"
            "  --style 风格      faithful（默认）借助辅助代码保持 torch 的行为；\n"
            "                    native 使用原生层并说明差异\n" COMMON_ZH
            "\n退出状态：0 没有剩余问题，1 仍有问题，2 出错。\n",
        },
    [COMMAND_EXPLAIN] =
        {
            "Usage: torchport explain API [OPTIONS]\n\n"
            "Shows the mapping page of an API, such as torch.split, nn.Linear or Tensor.view.\n"
            "A module or class (torch.fft, Tensor) or a category (composite, 10) lists its APIs.\n"
            "\nOptions:\n" TARGET_EN
            "  --format FORMAT   text (the default), markdown or json\n" COMMON_EN,

            "用法：torchport explain API [选项]\n\n"
            "显示某个 API 的映射页，例如 torch.split、nn.Linear 或 Tensor.view。\n"
            "指定模块或类（torch.fft、Tensor）或分类（composite、10）时，列出其中的 API。\n"
            "\n选项：\n" TARGET_ZH "  --format 格式     text（默认）、markdown 或 json\n" COMMON_ZH,
        },
    [COMMAND_VERIFY] =
        {
            "Usage: torchport verify SCRIPT [OPTIONS] [-- ARGUMENTS...]\n\n"
            "Runs the script on torch and its port on the target, each in a scratch copy of the\n"
            "project, and shows the first line where values, gradients or weights differ.\n"
            "\nOptions:\n" TARGET_EN
            "  --against PORT    Check a port that was finished by hand: its script or folder\n"
            "  --python PYTHON   The interpreter; give it twice for torch's and the target's\n"
            "  --style STYLE     faithful (the default) or native\n"
            "  --tolerance SHARE The error allowed, as a share of a tensor's largest item\n"
            "  --time-limit N    Stop early after so many seconds (default: 300)\n"
            "  --value-limit N   Stop early after so many values (default: 20000)\n"
            "  --progress        Count the compared values on stderr, a line at a time\n"
            "  --format FORMAT   text (the default) or json\n" COMMON_EN
            "\nExit status: 0 aligned, 1 the port differs or fails, 2 the original fails or an "
            "error.\n",

            "用法：torchport verify 脚本 [选项] [-- 脚本参数...]\n\n"
            "在项目的临时副本中分别运行原脚本和迁移结果，指出数值、梯度或权重最先出现差异的行。\n"
            "\n选项：\n" TARGET_ZH "  --against 路径    改为检查手动完成的迁移：其脚本或所在目录\n"
            "  --python 解释器   可指定两次：先是 PyTorch 的，再是目标框架的\n"
            "  --style 风格      faithful（默认）或 native\n"
            "  --tolerance 比例  允许的误差，以 Tensor 中最大元素的比例计\n"
            "  --time-limit 秒数 达到后提前停止（默认 300）\n"
            "  --value-limit 个  比较这么多个值后提前停止（默认 20000）\n"
            "  --progress        在标准错误中逐行输出已比较的值的个数\n"
            "  --format 格式     text（默认）或 json\n" COMMON_ZH
            "\n退出状态：0 一致，1 迁移结果不一致或运行失败，2 原程序运行失败或出错。\n",
        },
    [COMMAND_SERVER] =
        {
            "Usage: torchport server [OPTIONS]\n\n"
            "Speaks the Language Server Protocol on standard input and output.\n\nOptions:\n"
            "  --stdio, --clientProcessId PID\n"
            "                    Accepted for the editors that pass them\n" COMMON_EN,

            "用法：torchport server [选项]\n\n"
            "通过标准输入输出提供语言服务器协议（LSP）服务。\n\n选项：\n"
            "  --stdio, --clientProcessId PID\n"
            "                    为兼容会传入这些选项的编辑器而接受\n" COMMON_ZH,
        },
};

const char *command_help(Verb verb, Language language) {
  return pages[verb][language];
}
