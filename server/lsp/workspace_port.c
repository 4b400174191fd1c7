#include "server/lsp/workspace_port.h"

#include "mappings/api.h"
#include "protocol/uri.h"
#include "protocol/utf8.h"
#include "server/lsp/edits.h"
#include "server/notebook_file.h"
#include "server/python_file.h"

#include <stdlib.h>

static void discard(Server *server, WorkspacePort **slot) {
  WorkspacePort *port = *slot;
  if (!port)
    return;
  progress_end(server, &port->progress);
  json_decref(port->command_id);
  project_port_free(port->project);
  listing_free(&port->listing);
  arena_free(&port->arena);
  free(port);
  *slot = NULL;
}

static void abandon(Server *server, WorkspacePort **slot, RpcError error) {
  if (*slot && (*slot)->command_id) {
    progress_end(server, &(*slot)->progress);
    rpc_refuse(&server->output, (*slot)->command_id, error);
  }
  discard(server, slot);
}

void workspace_port_cancel(Server *server, const json_t *id, const json_t *token) {
  const WorkspacePort *port = server->running_port;
  if (port && (json_equal(id, port->command_id) || json_equal(token, port->progress.token)))
    abandon(server, &server->running_port, RPC_CANCELLATION);
}

void workspace_port_outdate(Server *server) {
  if (server->running_port)
    abandon(server, &server->running_port,
            server->phase != PHASE_SERVING
                ? RPC_CANCELLATION
                : (RpcError){RPC_CONTENT_MODIFIED,
                             SAY(server_language(server),
                                 "The settings changed during the port. Try again.",
                                 "迁移期间设置已更改，请重试。")});
  discard(server, &server->previewed_port);
}

static const char *title(Server *server, WorkspacePort *port) {
  const AnalysisOptions *options = &settings_at(server, NULL)->analysis;
  return str_format(&port->arena,
                    SAY(options->language, "Port the workspace to %s", "将工作区迁移到 %s"),
                    catalog_target_title(options->catalog));
}

static RpcError check_request(Server *server, json_t *folder_uri, const char *folder) {
  Language language = server_language(server);
  if (server->running_port)
    return (RpcError){RPC_REQUEST_FAILED, SAY(language, "The workspace is already being ported.",
                                              "工作区正在迁移中。")};
  if (folder_uri && !json_is_null(folder_uri)
          ? !folder || file_kind(folder) == FILE_MISSING || file_kind(folder) == FILE_REGULAR
          : !server->folders.count)
    return (RpcError){RPC_INVALID_PARAMS,
                      SAY(language, "There is no folder to port. Open one first.",
                          "没有可迁移的文件夹，请先打开一个。")};
  return (RpcError){RPC_OK};
}

void workspace_port_start(Server *server, Call *call, json_t *folder_uri, bool is_preview) {
  settings_refresh(server);
  Arena arena = {0};
  const char *folder = uri_to_path(&arena, wire_str(folder_uri));
  call->error = check_request(server, folder_uri, folder);
  if (call->error.code) {
    arena_free(&arena);
    return;
  }
  discard(server, &server->previewed_port);
  WorkspacePort *port = server->running_port = memory_new(sizeof *port);
  *port = (WorkspacePort){++server->last_revision, json_incref(call->message->id), is_preview,
                          .arena = arena, .project = project_port_new(false, NULL)};
  port->project->unsaved_text = sync_text_at;
  port->project->context = server;
  if (folder)
    listing_add_folder(&port->listing, folder);
  for (size_t i = 0; i < server->folders.count; i++) {
    workspace_add_folder(port->project->workspace, server->folders.items[i]);
    if (!folder)
      listing_add_folder(&port->listing, server->folders.items[i]);
  }
  workspace_add_folder(port->project->workspace, folder);
  progress_start(server, &port->progress, json_object_get(call->params, "workDoneToken"),
                 title(server, port), true);
  call->deferred = true;
}

static const char *notebook_reason(Server *server) {
  return SAY(server_language(server),
             "It is a notebook. Open it and port it there, or run `torchport fix` on it.",
             "这是 notebook，请打开后单独迁移，或对其运行 `torchport fix`。");
}

// An open document with other text than `saved`, for the same file under a name that a link gives
// it. Neovim would apply the file's edits to that buffer.
static const Document *find_changed_twin(Server *server, Arena *arena, const char *path,
                                         Str saved) {
  const char *real = path_resolve(arena, path);
  for (size_t i = 0; real && i < server->documents.count; i++) {
    const Document *document = server->documents.items[i];
    if (str_is(str_from(document->real_path), real) &&
        !str_equal(source_text(document->source), saved))
      return document;
  }
  return NULL;
}

// The text as the editor has it, or would on opening the file. Returns NULL, or why no edit of it
// can be trusted.
static const char *read_text(Server *server, Arena *arena, const char *path, Str *text) {
  const Document *document = sync_find_path(server, path);
  if (document) {
    *text = source_text(document->source);
    text->data = str_copy(arena, *text);
    return document->is_notebook ? notebook_reason(server) : edits_obstacle(document);
  }
  Language language = server_language(server);
  PythonFile file = {0};
  const char *cause = python_file_read(arena, path, language, &file);
  if (cause)
    return cause;
  *text = str_slice(file.text, utf8_bom_length(file.text), file.text.length);
  if (!str_equal(file.text, file.bytes))
    return str_format(arena,
                      SAY(language,
                          "It is in %s, which the editor may read otherwise. Open it first.",
                          "文件编码为 %s，编辑器可能以其他编码读取，请先打开该文件。"),
                      file.encoding);
  const Document *twin = find_changed_twin(server, arena, path, *text);
  if (twin) {
    *text = source_text(twin->source);
    return str_format(arena,
                      SAY(language, "It has unsaved changes under the name %s. Save it first.",
                          "该文件以 %s 的名称打开且有未保存的修改，请先保存。"),
                      path_name(twin->path));
  }
  Lines lines = lines_of_client(&server->client);
  lines_index(&lines, *text);
  cause = edits_obstacle_in_lines(&lines, language);
  lines_free(&lines);
  return cause;
}

// Returns false when the file's settings could not be read, which may have meant to exclude it.
static bool add_file(Server *server, WorkspacePort *port, const char *path) {
  const Settings *settings = settings_at(server, path);
  Str text = {0};
  WorkspaceFilePort file = {path, .reason = read_text(server, &port->arena, path, &text)};
  if (!file.reason)
    file.ported = project_port_add(port->project, path, server->client.creates_files ? path : NULL,
                                   text, settings->analysis);
  else if (text.data &&
           !strstr(str_copy(&port->arena, text), catalog_torch_root(settings->analysis.catalog)))
    file.reason = NULL;
  VEC_PUSH(&port->arena, port->files, file);
  return !settings->is_faulty;
}

static bool saved_notebook_has_fix(Server *server, const char *path) {
  Arena arena = {0};
  Buffer bytes = {0};
  NotebookFile file;
  bool found = false;
  if (file_read(path, &bytes) == 0 && bytes.length &&
      !notebook_file_parse(&arena, buffer_str(&bytes), LANGUAGE_EN, &file)) {
    Source *source = source_new(file.text);
    Analysis *analysis = analysis_run(source, &settings_at(server, path)->analysis);
    found = analysis_has_fix(analysis);
    analysis_free(analysis);
    source_free(source);
  }
  buffer_free(&bytes);
  arena_free(&arena);
  return found;
}

// Editors hold a notebook as cells, which an edit of its JSON would not reach. So it is only named.
static void add_notebook(Server *server, WorkspacePort *port, const char *path) {
  Document *open = sync_find_path(server, path);
  bool is_left = open && open->is_notebook ? analysis_has_fix(project_analysis(server, open))
                                           : saved_notebook_has_fix(server, path);
  VEC_PUSH(&port->arena, port->files,
           (WorkspaceFilePort){path, .reason = is_left ? notebook_reason(server) : NULL});
}

static bool still_holds(Server *server, const char *path, Str text) {
  Arena arena = {0};
  Str now = {0};
  read_text(server, &arena, path, &now);
  bool is_same =
      str_equal(now, str_slice(text, utf8_bom_length(text), text.length)) || str_equal(now, text);
  arena_free(&arena);
  return is_same;
}

// The first file that is no longer what the port was made from, or NULL.
static const char *find_changed(Server *server, const WorkspacePort *port) {
  for (size_t i = 0; i < port->files.count; i++) {
    const WorkspaceFilePort *file = &port->files.items[i];
    if (file->ported && !still_holds(server, file->path, file->ported->original))
      return file->path;
  }
  for (size_t i = 0; i < port->project->helper_modules.count; i++) {
    const HelperModule *module = port->project->helper_modules.items[i];
    if (!still_holds(server, module->path,
                     str_slice(buffer_str(&module->text), 0, module->original_length)))
      return module->path;
  }
  return NULL;
}

static void apply(Server *server, WorkspacePort **slot) {
  WorkspacePort *port = *slot;
  const char *changed = find_changed(server, port);
  if (changed) {
    abandon(
        server, slot,
        (RpcError){
            RPC_CONTENT_MODIFIED,
            str_format(&port->arena,
                       SAY(server_language(server),
                           "%s has changed since it was read, so nothing was ported. Try again.",
                           "%s 在读取后已被修改，未作任何迁移，请重试。"),
                       path_name(changed))});
    return;
  }
  Buffer edit = {0};
  Buffer result = {0};
  workspace_port_put_result(&result, server, port, false);
  const char *summary = server->client.reports_ports ? NULL : workspace_port_summary(server, port);
  bool has_edit = false;
  for (size_t i = 0; i < port->files.count; i++)
    has_edit |= file_port_changes(&port->files.items[i]);
  if (has_edit) {
    workspace_port_put_edit(&edit, server, port);
    commands_apply(server, port->command_id, title(server, port), buffer_str(&edit),
                   buffer_str(&result), summary);
  } else {
    if (summary)
      server_show(server, SEVERITY_INFORMATION, summary);
    rpc_respond(&server->output, port->command_id, buffer_str(&result));
  }
  buffer_free(&edit);
  buffer_free(&result);
  discard(server, slot);
}

static void settle_file(Server *server, WorkspaceFilePort *file) {
  Language language = server_language(server);
  const Document *document = sync_find_path(server, file->path);
  if (file->ported->has_syntax_error)
    file->reason = SAY(language, "It has a syntax error.", "文件有语法错误。");
  else if (file->ported->broken_by)
    file->reason = SAY(language, "Its port would not parse.", "迁移结果存在语法错误。");
  else if (document)
    file->reason = edits_obstacle_in_port(document, &file->ported->port);
  if (file->reason)
    file->ported = NULL;
}

static void finish(Server *server) {
  WorkspacePort *port = server->running_port;
  progress_end(server, &port->progress);
  for (size_t i = 0; i < port->files.count; i++)
    if (port->files.items[i].ported)
      settle_file(server, &port->files.items[i]);
  if (!port->is_preview) {
    apply(server, &server->running_port);
    return;
  }
  Buffer result = {0};
  workspace_port_put_result(&result, server, port, true);
  rpc_respond(&server->output, port->command_id, buffer_str(&result));
  buffer_free(&result);
  json_decref(port->command_id);
  port->command_id = NULL;
  server->previewed_port = port;
  server->running_port = NULL;
}

void workspace_port_step(Server *server) {
  WorkspacePort *port = server->running_port;
  Listing *listing = &port->listing;
  if (listing_step(server, listing))
    return;
  if (port->files.count < listing->files.count) {
    if (!add_file(server, port, listing->files.items[port->files.count]))
      abandon(server, &server->running_port,
              (RpcError){RPC_REQUEST_FAILED,
                         SAY(server_language(server),
                             "Mend the fault in " SETTINGS_FILE_NAME " or the rule files first.",
                             "请先修正 " SETTINGS_FILE_NAME " 或规则文件中的错误。")});
  } else if (port->files.count < listing->files.count + listing->notebooks.count) {
    add_notebook(server, port, listing->notebooks.items[port->files.count - listing->files.count]);
  } else if (project_port_step(port->project)) {
    progress_report(server, &port->progress, project_port_percent(port->project));
  } else {
    finish(server);
  }
}

void workspace_port_apply_preview(Server *server, Call *call, json_t *id) {
  settings_refresh(server);
  WorkspacePort *port = server->previewed_port;
  if (!port || json_integer_value(id) != port->id) {
    call->error =
        (RpcError){RPC_CONTENT_MODIFIED,
                   SAY(server_language(server), "That preview is out of date. Make a new one.",
                       "该预览已过期，请重新预览。")};
    return;
  }
  port->command_id = json_incref(call->message->id);
  call->deferred = true;
  apply(server, &server->previewed_port);
}
