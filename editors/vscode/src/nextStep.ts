import { commands, type Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";

/** A notification fades while a diff is being read, so the next step also has a lasting button. */
export class NextStep implements Disposable {
  private readonly item;

  constructor(
    private readonly name: "apply" | "save",
    icon: string,
    title: string,
  ) {
    this.item = window.createStatusBarItem(name, StatusBarAlignment.Left, 0);
    this.item.name = `torchport: ${title}`;
    this.item.text = `$(${icon}) ${title}`;
    this.item.command = `torchport.${name}`;
    this.item.backgroundColor = new ThemeColor("statusBarItem.warningBackground");
  }

  /** Also offers or withdraws the command in the palette and the menus. */
  offer(isDue: boolean): void {
    void commands.executeCommand("setContext", `torchport.${this.name}IsDue`, isDue);
    if (isDue) {
      this.item.show();
    } else {
      this.item.hide();
    }
  }

  dispose(): void {
    this.item.dispose();
  }
}
