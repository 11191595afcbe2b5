/*
** What Moonstack changes inside Lua, because no library function can.
**
** The build has lua.h include this file, so Lua's source stays as it was released. Each of Lua's
** files defines its own name first, which keeps a change to the file that needs it. The functions
** declared here are in mod.rs, and those defined here are called from Rust.
*/
#ifndef moonstack_h
#define moonstack_h

#if LUA_VERSION_RELEASE_NUM != 50409
#error "check each change in moonstack.h against this release of Lua"
#endif

#include <string.h>

double moonstack_power(double base, double exponent);
double moonstack_shown_number(double number);
int moonstack_hides_addresses(void);
void moonstack_bytes_compared(size_t count);
void moonstack_bytes_examined(size_t count);
void moonstack_values_moved(size_t count);
void moonstack_number_written(void);
void moonstack_table_step(lua_State *L);
void moonstack_raising(lua_State *L);

/* Lua's own seed for hashes comes from addresses and the clock. */
#define luai_makeseed(L) ((void)L, 0x4d6f6f6eu)

#define luai_numpow(L, a, b) ((void)L, (b) == 2 ? (a) * (a) : moonstack_power(a, b))

#undef lua_number2str
#define lua_number2str(s, size, n) \
  (moonstack_number_written(), l_sprintf(s, size, LUA_NUMBER_FMT, moonstack_shown_number(n)))

#undef lua_pointer2str
#define lua_pointer2str(s, size, p) \
  (moonstack_hides_addresses() ? l_sprintf(s, size, "%s", "(address)") \
                               : l_sprintf(s, size, "%p", p))

#if defined(lstrlib_c) /* The floats of string.format and string.pack. */
#define luaL_checknumber(L, arg) moonstack_shown_number(luaL_checknumber(L, arg))
#endif

#if defined(ltablib_c) /* Every loop of the table library reads an item in each turn. */
#define lua_geti(L, table, n) (moonstack_table_step(L), lua_geti(L, table, n))
#endif

#if defined(lvm_c) || defined(lapi_c)
#include "ldebug.h"
#include "lstring.h"
#include "ltable.h"

/* A spare bit of a table's flags, which is cleared whenever the table gains a key. */
#define KEYS_KNOWN (1 << 6)
#define forget_keys(t) ((t)->flags &= cast_byte(~KEYS_KNOWN))

/*
** Fills an empty slot. A key that was removed keeps its place until the collector comes by. Using
** that place would let the collector decide when the table is rebuilt, and so where `#` stops.
*/
l_sinline void add_key(lua_State *L, Table *t, const TValue *key, const TValue *slot,
                       TValue *value) {
  forget_keys(t);
  if (isabstkey(slot) || !iscollectable(key)) {
    luaH_finishset(L, t, key, slot, value);
  } else {
    setdeadkey(nodefromval(slot));
    luaH_set(L, t, key, value);
  }
}

#define luaO_str2num(s, result) (moonstack_bytes_examined(strlen(s)), luaO_str2num(s, result))
#endif

#if defined(lvm_c)
/* Less than this is part of what any instruction may do. */
#define LITTLE_WORK 256

/* Compares by bytes whatever the locale, and counts how far it had to go. */
static int compare_text(const char *a, const char *b) {
  for (;; a += LITTLE_WORK, b += LITTLE_WORK) {
    int order = strncmp(a, b, LITTLE_WORK);
    if (order != 0) return order;
    moonstack_bytes_compared(2 * LITTLE_WORK); /* It is read again for its end. */
    if (memchr(a, '\0', LITTLE_WORK) != NULL) return 0;
  }
}

static int equal_long_strings(TString *a, TString *b) {
  int equal = luaS_eqlngstr(a, b);
  if (equal && a != b) moonstack_bytes_compared(tsslen(a));
  return equal;
}

static void get_varargs(lua_State *L, CallInfo *ci, StkId where, int wanted) {
  if (wanted < 0 && ci->u.l.nextraargs > LITTLE_WORK) moonstack_values_moved(ci->u.l.nextraargs);
  luaT_getvarargs(L, ci, where, wanted);
}

#undef strcoll
#define strcoll compare_text
#define luaS_eqlngstr equal_long_strings
#define luaT_getvarargs get_varargs
#define luaH_finishset add_key
#endif

#if defined(lapi_c)
static void raw_set(lua_State *L, Table *t, const TValue *key, TValue *value) {
  const TValue *slot = luaH_get(t, key);
  if (isempty(slot)) {
    add_key(L, t, key, slot, value);
  } else {
    luaH_finishset(L, t, key, slot, value);
  }
}

#define luaH_set raw_set
#define luaH_setint(L, t, key, value) (forget_keys(t), luaH_setint(L, t, key, value))
#define luaG_errormsg(L) (moonstack_raising(L), luaG_errormsg(L))

int moonstack_has_same_keys(const void *table) {
  Table *t = (Table *)table;
  int known = t->flags & KEYS_KNOWN;
  t->flags |= KEYS_KNOWN;
  return known;
}

void moonstack_allow_hooks(lua_State *L) {
  L->allowhook = 1;
}

/*
** The name stays filed under the hash of "__mode", whose low bits differ from those of its new
** spelling. So a script that writes either spelling gets another string.
*/
void moonstack_push_secret_mode(lua_State *L) {
  TString *name = G(L)->tmname[TM_MODE];
  getshrstr(name)[0] = '?';
  setsvalue2s(L, L->top.p, name);
  L->top.p++;
}

int moonstack_replace_depth(lua_State *L, int depth) {
  int old = getCcalls(L);
  L->nCcalls += depth - old;
  return old;
}
#endif

#endif
