"""Write every mapping page as Markdown, in English and Chinese, with an index by category.

Usage: python -m mappings.tools.reference BINARY DIRECTORY
"""

import json
import subprocess
import sys
from pathlib import Path

_CATEGORIES = range(1, 13)
_TITLES = {"en": "Mapping reference", "zh": "API 映射表"}


def _explain(binary: str, name: str, language: str, form: str) -> str:
    command = [binary, "explain", name, "--lang", language, "--format", form]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def _file_of(api: str) -> str:
    """One file for each module or class, since `Tensor.T` and `Tensor.t` may not be two files."""
    return f"{api.rpartition('.')[0] or api}.md"


def write(binary: str, folder: Path, language: str) -> None:
    lists = [json.loads(_explain(binary, str(n), language, "json")) for n in _CATEGORIES]
    index = [f"# {_TITLES[language]}\n"]
    index += [f"{c['category']}. [{c['title']}](#{c['code']}): {len(c['members'])}" for c in lists]
    files: dict[str, list[str]] = {}
    for category in lists:
        index.append(f'\n<a id="{category["code"]}"></a>\n\n## {category["title"]}\n')
        for member in category["members"]:
            api, target = member["api"], member["target"]
            index.append(f"- [`{api}`]({_file_of(api)}#{api})" + f" → `{target}`" * bool(target))
            files.setdefault(_file_of(api), []).append(api)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "index.md").write_text("\n".join(index) + "\n", "utf-8")
    for name, apis in files.items():
        pages = [
            f'<a id="{api}"></a>\n\n## `{api}`\n\n{_explain(binary, api, language, "markdown")}'
            for api in sorted(apis)
        ]
        (folder / name).write_text("\n".join([f"# `{name[:-3]}`\n", *pages]), "utf-8")


def main() -> None:
    binary, directory = sys.argv[1:]
    for language in _TITLES:
        write(binary, Path(directory, language), language)
        print(Path(directory, language, "index.md"))


if __name__ == "__main__":
    main()
