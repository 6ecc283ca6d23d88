/* Lua includes this in each of its own files (see build.rs). It sets the options that make a game the same
** in every run and on every machine. vm.c has the code that needs Lua's internals, and vm.rs the rest. */

int moonfall_lengths_follow_layout(void);
double moonfall_power(double base, double exponent);
double moonfall_shown_number(double number);
void *moonfall_buffer_alloc(void *state, void *block, size_t old_size, size_t new_size);

/* Stock Lua seeds its string hashes from addresses and the clock. */
#define luai_makeseed(L) 0x6d6f6f6eu

#define luai_numpow(L, a, b) ((void)(L), (b) == 2 ? (a) * (a) : moonfall_power((a), (b)))

#undef lua_number2str
#define lua_number2str(text, size, n) l_sprintf((text), (size), LUA_NUMBER_FMT, moonfall_shown_number(n))

/* The first byte of the main thread's extra space says whether a very long string has been made. */
#define MOONFALL_HAS_LONG_STRINGS(L) (*((char *)G(L)->mainthread - LUA_EXTRASPACE))
#define luai_userstateopen(L) (MOONFALL_HAS_LONG_STRINGS(L) = 0)

/* The one bit of a table's flags that Lua leaves free: it has had a string or an object as a key. */
#define MOONFALL_MIXED (1 << 6)

#if defined(ltable_c)
/* This file has one barrier, and every new key passes it. */
#include "lgc.h"
#undef luaC_barrierback
#define luaC_barrierback(L, table, key) \
  do { \
    if (!ttisnumber(key) && !ttisboolean(key)) gco2t(table)->flags |= MOONFALL_MIXED; \
    if (iscollectable(key)) luaC_objbarrierback(L, table, gcvalue(key)); \
  } while (0)

#elif defined(lvm_c) || defined(lapi_c)
#define luaH_getn moonfall_length

#elif defined(lstring_c)
#include "lgc.h"
#define luaC_newobj(L, type, size) (MOONFALL_HAS_LONG_STRINGS(L) |= (size) > (512 << 10), luaC_newobj(L, type, size))

#elif defined(lauxlib_c)
/* Only the buffers of the string library ask for the allocator. */
#define lua_getallocf(L, state) (*(state) = (L), moonfall_buffer_alloc)

#elif defined(lstate_c)
#include "vm.c"
#endif
