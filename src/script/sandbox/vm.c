/* What the sandbox needs from inside Lua 5.4. Cargo.toml pins the release whose internals this reads.
** It is compiled as part of lstate.c: see vm.h. */

#include <string.h>

#include "lgc.h"
#include "lopcodes.h"
#include "lstate.h"
#include "lstring.h"
#include "ltable.h"

static int has_entry(Table *table, lua_Unsigned index) {
  return !isempty(luaH_getint(table, l_castU2S(index)));
}

/* An entry, at or after `present`, that has none behind it. */
static lua_Unsigned border_from(Table *table, lua_Unsigned present) {
  lua_Unsigned step = 1, absent;
  while (step < l_castS2U(LUA_MAXINTEGER) / 4 && has_entry(table, present + step)) {
    present += step;
    step *= 2;
  }
  absent = present + step;
  while (absent - present > 1) {
    lua_Unsigned middle = present + (absent - present) / 2;
    if (has_entry(table, middle)) present = middle; else absent = middle;
  }
  return present;
}

/* Lua's own answer for a list with gaps follows the table's layout. With strings or objects among the keys,
** that follows addresses and the collector, so this answer is taken from the contents alone. It steps over
** a few short gaps, as Lua's does for table.pack(1, nil, 3). */
lua_Unsigned moonfall_length(Table *table) {
  enum { LONGEST_GAP = 8, MOST_GAPS = 16 };
  lua_Unsigned length;
  int gaps, ahead;
  if (!(table->flags & MOONFALL_MIXED) || moonfall_lengths_follow_layout()) return luaH_getn(table);
  length = border_from(table, 0);
  for (gaps = 0; gaps < MOST_GAPS; gaps++) {
    for (ahead = 2; ahead <= LONGEST_GAP && !has_entry(table, length + ahead); ahead++) {}
    if (ahead > LONGEST_GAP) break;
    length = border_from(table, length + ahead);
  }
  return length;
}

/* Everywhere else Lua collects garbage before it says that memory is full. */
void *moonfall_buffer_alloc(void *state, void *block, size_t old_size, size_t new_size) {
  lua_State *L = (lua_State *)state;
  global_State *g = G(L);
  void *moved = g->frealloc(g->ud, block, old_size, new_size);
  if (moved != NULL || new_size == 0 || g->gcstopem) return moved;
  luaC_fullgc(L, 1);
  return g->frealloc(g->ud, block, old_size, new_size);
}

int moonfall_has_long_strings(lua_State *L) {
  return MOONFALL_HAS_LONG_STRINGS(L);
}

/* Makes the collector look for another field than __mode. The string must be short, and be kept alive. */
void moonfall_rename_mode(lua_State *L, TString *name) {
  G(L)->tmname[TM_MODE] = name;
}

/* Lua lists all its objects, the newest first. NULL comes before the first and after the last. */
const GCObject *moonfall_next_older(lua_State *L, const GCObject *object) {
  return object == NULL ? G(L)->allgc : object->next;
}

/* table.move within one list, as one copy. Returns 0, with nothing done, unless it all lies in the array. */
int moonfall_slide(Table *table, lua_Integer first, lua_Integer last, lua_Integer to) {
  lua_Integer size = luaH_realasize(table);
  if (table->metatable != NULL || first < 1 || last < first || last > size) return 0;
  if (to < 1 || to > size - (last - first)) return 0;
  memmove(&table->array[to - 1], &table->array[first - 1], (size_t)(last - first + 1) * sizeof(TValue));
  return 1;
}

static int is_global_read(const Proto *code, int at) {
  const TString *upvalue;
  if (at < 0 || GET_OPCODE(code->code[at]) != OP_GETTABUP) return 0;
  upvalue = code->upvalues[GETARG_B(code->code[at])].name;
  return upvalue != NULL && strcmp(getstr(upvalue), "_ENV") == 0;
}

/* if x, not x, x or y, x and y, x == nil */
static int is_tested(Instruction next, int value) {
  switch (GET_OPCODE(next)) {
    case OP_TEST: case OP_EQK: case OP_EQI: return GETARG_A(next) == value;
    case OP_TESTSET: case OP_NOT: return GETARG_B(next) == value;
    default: return 0;
  }
}

/* type(x) */
static int is_given_to(const void *function, const CallInfo *frame, Instruction next, int value) {
  const TValue *callee = s2v(frame->func.p + value);
  int is_call = GET_OPCODE(next) == OP_CALL || GET_OPCODE(next) == OP_TAILCALL;
  return is_call && GETARG_A(next) + 1 == value && ttislcf(callee) && (const void *)fvalue(callee) == function;
}

/* The y of `x or y`, where x is a global too. */
static int is_last_resort(const Proto *code, int at) {
  return is_global_read(code, at - 3) && GET_OPCODE(code->code[at - 2]) == OP_TEST
    && GETARG_k(code->code[at - 2]) && GET_OPCODE(code->code[at - 1]) == OP_JMP;
}

/* local x = x, alone or in a list of names */
static int is_localised(const Proto *code, int at) {
  const TValue *name = &code->k[GETARG_C(code->code[at])];
  int end, index;
  for (end = at + 1; GET_OPCODE(code->code[end]) == OP_GETTABUP || GET_OPCODE(code->code[end]) == OP_GETFIELD;) end++;
  for (index = 0; index < code->sizelocvars; index++) {
    const LocVar *local = &code->locvars[index];
    if (local->varname == tsvalue(name) && local->startpc > at && local->startpc <= end) return 1;
  }
  return 0;
}

/* Called by a function that the __index of the globals has called. Returns 0 if the script means to use the
** missing global, 1 if it is asking whether it is there, and 2 if it looked it up in a table, as in _G[x]. */
int moonfall_purpose_of_read(lua_State *L, const void *type_function) {
  const CallInfo *frame = L->ci->previous->previous;
  const Proto *code;
  int at, value;
  if (frame == NULL || !isLua(frame)) return 2;
  code = clLvalue(s2v(frame->func.p))->p;
  at = (int)(frame->u.l.savedpc - code->code) - 1;
  if (!is_global_read(code, at)) return 2;
  value = GETARG_A(code->code[at]);
  return is_tested(code->code[at + 1], value) || is_given_to(type_function, frame, code->code[at + 1], value)
    || is_last_resort(code, at) || is_localised(code, at);
}
