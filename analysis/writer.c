#include "analysis/writer.h"

void writer_obstruct(Writer *writer, Obstacle obstacle, const char *param) {
  if (obstacle > writer->attempt.obstacle) {
    writer->attempt.obstacle = obstacle;
    writer->attempt.param = param;
  }
}

static void add(Writer *writer, Piece piece) {
  if (piece.text.length)
    VEC_PUSH(writer->context->arena, writer->attempt.rewrite.pieces, piece);
}

void writer_text(Writer *writer, const char *text) {
  add(writer, (Piece){PIECE_TEXT, str_from(text)});
}

void writer_name(Writer *writer, const char *name) {
  add(writer, (Piece){PIECE_NAME, str_from(name)});
}

void writer_source(Writer *writer, size_t start, size_t end, const Node *argument) {
  add(writer, (Piece){PIECE_SOURCE, str_slice(writer->context->program->syntax.text, start, end),
                      argument});
}

void writer_operand(Writer *writer, const Node *node, Precedence needs, bool bracketed) {
  // The brackets of the call make a receiver's or an operand's own parentheses needless.
  bool is_operand = node == writer->call->receiver || node_child(node->parent, FIELD_OPERATOR);
  if (bracketed && is_operand && node->kind == NODE_PARENTHESES && node->first)
    node = node->first;
  add(writer, (Piece){PIECE_OPERAND, text_of(writer->context, node), node, needs, bracketed});
}

static Str opening_quote(const Context *context, const Node *string) {
  Str text = text_of(context, string);
  size_t at = 0;
  while (at + 1 < text.length && text.data[at] != '"' && text.data[at] != '\'')
    at++;
  return str_slice(text, at, text.length);
}

// Before Python 3.12 a string in an f-string's field cannot use the quote around it.
static void write_string(Writer *writer, Str contents) {
  bool in_double = false;
  bool in_single = false;
  for (const Node *at = writer->call->site; at; at = at->parent) {
    Str quote = at->kind == NODE_STRING ? opening_quote(writer->context, at) : (Str){0};
    in_double |= str_starts_with(quote, "\"");
    in_single |= str_starts_with(quote, "'");
  }
  if (in_double && in_single)
    writer_obstruct(writer, OBSTACLE_PLACE, NULL);
  const char *quote =
      in_double || (!in_single && writer->context->prefers_single_quotes) ? "'" : "\"";
  writer_text(writer, quote);
  add(writer, (Piece){PIECE_TEXT, contents});
  writer_text(writer, quote);
}

static void write_inner(Writer *writer, const Rewrite *inner, Precedence needs) {
  bool parenthesised = inner->precedence < needs;
  writer_text(writer, parenthesised ? "(" : "");
  for (size_t i = 0; i < inner->pieces.count; i++)
    add(writer, inner->pieces.items[i]);
  writer_text(writer, parenthesised ? ")" : "");
}

static void write_default(Writer *writer, const Param *param, Precedence needs) {
  const char *text = param->default_text;
  if (!text || strcmp(text, "...") == 0) {
    writer_obstruct(writer, OBSTACLE_ARGUMENT, param->name);
    return;
  }
  bool parenthesised =
      needs >= PRECEDENCE_POWER && (literal_parse(str_from(text)).kind & (KIND_INT | KIND_FLOAT));
  writer_text(writer, parenthesised ? "(" : "");
  writer_template(writer, template_parse(writer->context->arena, text), NULL);
  writer_text(writer, parenthesised ? ")" : "");
}

static void write_hole(Writer *writer, const Token *hole, const Rewrite *inner) {
  const Call *call = writer->call;
  const Param *param = call->signature ? signature_param(call->signature, hole->text) : NULL;
  const Argument *argument = param ? call_argument(call, param->name) : NULL;
  if (param && param->kind >= PARAM_STAR) {
    const char *separator = "";
    for (size_t i = 0; i < call->arguments.count; i++) {
      const Node *node = call->arguments.items[i].node;
      if (call->arguments.items[i].param != param)
        continue;
      writer_text(writer, separator);
      writer_source(writer, node->start, node->end, node);
      separator = ", ";
    }
  } else if (argument) {
    writer_operand(writer, argument->value, hole->needs, hole->bracketed);
  } else if (param) {
    write_default(writer, param, hole->needs);
  } else if (str_is(hole->text, "call") && inner) {
    write_inner(writer, inner, hole->needs);
  } else if (str_is(hole->text, "self") && call->receiver) {
    writer_operand(writer, call->receiver, hole->needs, hole->bracketed);
  } else if (str_is(hole->text, "value") && call->assigned) {
    writer_operand(writer, call->assigned, hole->needs, hole->bracketed);
  } else {
    writer_obstruct(writer, OBSTACLE_ARGUMENT, str_copy(writer->context->arena, hole->text));
  }
}

void writer_template(Writer *writer, const Template *template, const Rewrite *inner) {
  for (size_t i = 0; i < template->tokens.count; i++) {
    Token token = template->tokens.items[i];

    if (token.kind == TOKEN_HOLE)
      write_hole(writer, &token, inner);
    else if (token.kind == TOKEN_STRING)
      write_string(writer, token.text);
    else
      add(writer, (Piece){token.kind == TOKEN_NAME ? PIECE_NAME : PIECE_TEXT, token.text});
  }
}

const Template *writer_choose(Writer *writer, const Choices *choices, const char *param) {
  for (size_t i = 0; i < choices->count; i++) {
    Truth truth = call_satisfies(writer->context, writer->call, choices->items[i].condition);
    if (truth == TRUTH_YES)
      return choices->items[i].template;
    if (truth == TRUTH_UNKNOWN)
      writer_obstruct(writer, OBSTACLE_UNDECIDED, param);
  }
  return NULL;
}
