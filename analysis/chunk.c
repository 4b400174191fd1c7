// Copies tree-sitter's tree of one chunk.
#include "analysis/chunk.h"

// The engine recurses over expressions, so their depth bounds its stack.
enum { DEEPEST_NODE = 2000, UNKNOWN = UINT8_MAX };

#define NODE_NAMES(name, grammar) [NODE_##name] = (grammar),
static const char *const kind_names[] = {NODE_KINDS(NODE_NAMES)};

static const char *const field_names[] = {
    [FIELD_NAME] = "name",
    [FIELD_ALIAS] = "alias",
    [FIELD_VALUE] = "value",
    [FIELD_TYPE] = "type return_type",
    [FIELD_LEFT] = "left",
    [FIELD_RIGHT] = "right",
    [FIELD_OPERATOR] = "operator operators",
    [FIELD_MEMBER] = "attribute",
    [FIELD_BODY] = "body consequence",
    [FIELD_CONDITION] = "condition",
    [FIELD_PARAMETERS] = "parameters",
    [FIELD_BASES] = "superclasses",
    [FIELD_MODULE] = "module_name",
};

typedef struct {
  Arena *arena;
  Syntax *syntax;
  const TSLanguage *language;
  TSTreeCursor cursor;
  uint8_t *kinds, *fields; // by the grammar's ids, filled as they are met
  bool has_errors;
  Nodes suspects;
} Reader;

static uint8_t index_of(const char *name, const char *const *table, size_t count) {
  Str word = str_from(name);
  for (size_t i = 0; i < count; i++)
    if (str_in_words(word, table[i]))
      return (uint8_t)i;
  return 0;
}

static uint8_t *unknown_ids(Arena *arena, size_t count) {
  return memset(arena_alloc(arena, count), UNKNOWN, count);
}

// Asking the cursor is slow, and needless under the commonest parents.
static Field current_field(Reader *reader, const Node *parent, const Node *previous) {
  switch (parent->kind) {
  case NODE_ATTRIBUTE:
    return previous ? FIELD_MEMBER : FIELD_NONE;
  case NODE_MODULE:
  case NODE_BLOCK:
  case NODE_EXPRESSION_STATEMENT:
  case NODE_CALL:
  case NODE_ARGUMENTS:
  case NODE_KEYWORD:
  case NODE_SUBSCRIPT:
  case NODE_PARAMETERS:
  case NODE_ANNOTATION:
  case NODE_TUPLE:
  case NODE_LIST:
    return FIELD_NONE;
  default:
    break;
  }
  TSFieldId id = ts_tree_cursor_current_field_id(&reader->cursor);
  if (reader->fields[id] == UNKNOWN)
    reader->fields[id] = index_of(ts_language_field_name_for_id(reader->language, id), field_names,
                                  COUNT_OF(field_names));
  return reader->fields[id];
}

static NodeKind kind_of(Reader *reader, TSNode raw, const Node *parent) {
  TSSymbol symbol = ts_node_symbol(raw);
  if (reader->has_errors && ts_node_is_error(raw))
    return NODE_ERROR;
  if (reader->kinds[symbol] == UNKNOWN)
    reader->kinds[symbol] = ts_node_is_named(raw)
                                ? index_of(ts_node_type(raw), kind_names, COUNT_OF(kind_names))
                                : NODE_OPERATOR;
  if (reader->kinds[symbol] != NODE_OPERATOR)
    return reader->kinds[symbol];
  bool wanted = node_is(parent, NODE_BINARY) || node_is(parent, NODE_BOOLEAN) ||
                node_is(parent, NODE_COMPARISON) || node_is(parent, NODE_AUGMENTED);
  return wanted ? NODE_OPERATOR : NODE_SKIPPED;
}

static void add_problem(Reader *reader, ProblemKind kind, Node *node) {
  node->has_error = true;
  VEC_PUSH(reader->arena, reader->syntax->problems, (Problem){kind, node->start, node->end});
}

// The grammar accepts more than Python 3 does.
static bool is_refused_by_python(const Syntax *syntax, const Node *node, const Node *previous) {
  const Node *parent = node->parent;
  if (parent->kind == NODE_ARGUMENTS)
    return node_is(previous, NODE_KEYWORD) && node->kind != NODE_KEYWORD &&
           !str_starts_with(node_text(syntax, node), "*");
  if (node->kind == NODE_BOUND)
    return parent->field == FIELD_TYPE;
  if (node->kind == NODE_WALRUS)
    return parent->kind == NODE_EXPRESSION_STATEMENT;
  if (node->kind != NODE_OLD_STATEMENT)
    return false;
  // `print >> file, text` is a tuple.
  Str text = node_text(syntax, node);
  return !str_starts_with(str_trim(str_slice(text, name_at(text, 0).length, text.length)), ">>");
}

// NULL for what the tree leaves out.
static Node *read_node(Reader *reader, Node *parent, const Node *previous) {
  TSNode raw = ts_tree_cursor_current_node(&reader->cursor);
  NodeKind kind = kind_of(reader, raw, parent);
  if (reader->has_errors && ts_node_is_missing(raw))
    kind = NODE_ERROR;
  if (kind == NODE_SKIPPED)
    return NULL;
  Node *node = ARENA_NEW(reader->arena, Node);
  *node = (Node){.kind = kind, .parent = parent};
  node->start = ts_node_start_byte(raw);
  node->end = ts_node_end_byte(raw);
  if (kind == NODE_COMMENT) {
    node->end = (uint32_t)line_end(reader->syntax->text, node->start);
    VEC_PUSH(reader->arena, reader->syntax->comments, node);
    return NULL;
  }
  node->field = kind == NODE_OPERATOR ? FIELD_OPERATOR : current_field(reader, parent, previous);
  node->has_effects =
      kind == NODE_CALL || kind == NODE_AWAIT || kind == NODE_YIELD || kind == NODE_WALRUS;
  if (kind == NODE_ERROR || is_refused_by_python(reader->syntax, node, previous))
    add_problem(reader, PROBLEM_INVALID, node);
  if (kind == NODE_STAR || kind == NODE_DOTTED_NAME || kind == NODE_STRING)
    VEC_PUSH(reader->arena, reader->suspects, node);
  return node;
}

static void leave(const Node *node) {
  node->parent->has_error |= node->has_error;
  node->parent->has_effects |= node->has_effects && node->kind != NODE_LAMBDA;
}

static bool enter(Reader *reader, Node *node, size_t depth) {
  if (node->kind == NODE_IDENTIFIER || node->kind == NODE_OPERATOR || node->kind == NODE_NUMBER)
    return false;
  if (depth < DEEPEST_NODE)
    return ts_tree_cursor_goto_first_child(&reader->cursor);
  node->kind = NODE_ERROR;
  add_problem(reader, PROBLEM_TOO_DEEP, node);
  return false;
}

static void read_tree(Reader *reader) {
  Node *parent = reader->syntax->root;
  Node *previous = NULL;
  size_t depth = 1;
  for (bool more = ts_tree_cursor_goto_first_child(&reader->cursor); more;) {
    Node *node = read_node(reader, parent, previous);
    if (node) {
      *(previous ? &previous->next : &parent->first) = node;
      if (enter(reader, node, depth)) {
        parent = node;
        previous = NULL;
        depth++;
        continue;
      }
      leave(node);
      previous = node;
    }
    while (!(more = ts_tree_cursor_goto_next_sibling(&reader->cursor)) && parent->parent) {
      ts_tree_cursor_goto_parent(&reader->cursor);
      leave(parent);
      previous = parent;
      parent = parent->parent;
      depth--;
    }
  }
}

// A missing line break is a hidden node, which the cursor never visits.
static Problem hidden_error(TSNode place) {
  for (uint32_t i = 0; i < ts_node_child_count(place);) {
    TSNode child = ts_node_child(place, i++);
    if (ts_node_has_error(child)) {
      place = child;
      i = 0;
    }
  }
  return (Problem){PROBLEM_INVALID, ts_node_start_byte(place), ts_node_end_byte(place)};
}

static void pack(Chunk *chunk, const Node *node, uint16_t depth) {
  chunk->nodes[chunk->node_count++] = (PackedNode){
      node->start, node->end, depth, node->kind, node->field, node->has_error, node->has_effects};
  for (const Node *child = node->first; child; child = child->next)
    pack(chunk, child, depth + 1);
}

// Its nodes, problems and text follow one another in one block.
Chunk *chunk_new(Str text, size_t most_nodes, const Problem *problems, size_t problem_count) {
  Chunk *chunk = memory_resize(NULL, sizeof *chunk + most_nodes * sizeof(PackedNode) +
                                         problem_count * sizeof(Problem) + text.length);
  Problem *kept = (Problem *)(chunk->nodes + most_nodes);
  for (size_t i = 0; i < problem_count; i++)
    kept[i] = problems[i];
  char *copy = (char *)(kept + problem_count);
  *chunk = (Chunk){{text.length ? memcpy(copy, text.data, text.length) : copy, text.length},
                   kept,
                   problem_count};
  return chunk;
}

static Chunk *packed_copy(const Syntax *syntax) {
  size_t node_count = syntax->comments.count;
  for (const Node *node = syntax->root->first; node; node = node_walk(node, syntax->root))
    node_count++;
  Chunk *chunk =
      chunk_new(syntax->text, node_count, syntax->problems.items, syntax->problems.count);
  for (const Node *statement = syntax->root->first; statement; statement = statement->next) {
    pack(chunk, statement, 1);
    chunk->statement_count++;
  }
  for (size_t i = 0; i < syntax->comments.count; i++)
    pack(chunk, syntax->comments.items[i], 0);
  return chunk;
}

Chunk *chunk_read(Arena *arena, Grammar *grammar, const TSTree *tree, Str text) {
  const TSLanguage *language = ts_tree_language(tree);
  if (!grammar->kinds) {
    grammar->kinds = unknown_ids(arena, ts_language_symbol_count(language));
    grammar->fields = unknown_ids(arena, ts_language_field_count(language) + 1);
  }
  Arena scratch = {0};
  Node module = {.kind = NODE_MODULE, .end = (uint32_t)text.length};
  Syntax syntax = {text, &module};
  TSNode root = ts_tree_root_node(tree);
  Reader reader = {&scratch,
                   &syntax,
                   language,
                   ts_tree_cursor_new(root),
                   grammar->kinds,
                   grammar->fields,
                   ts_node_has_error(root)};
  read_tree(&reader);
  ts_tree_cursor_delete(&reader.cursor);
  syntax_mend(&scratch, &syntax, &reader.suspects);
  if (reader.has_errors && !syntax.problems.count)
    VEC_PUSH(&scratch, syntax.problems, hidden_error(root));
  Chunk *chunk = packed_copy(&syntax);
  arena_free(&scratch);
  return chunk;
}
