//! `pairs` and `next`, in the order of [`Rank`]. Installed by the parent.
//!
//! `pairs` sorts the keys into a list, and walks it. `next` has nowhere to keep a list, so at first
//! it searches the whole table. When it is asked again about a table that has gained no key, it
//! makes a list too, and keeps that until the table gains a key or the list has been walked.

use std::cmp::Ordering;
use std::ffi::c_int;

use mlua::ffi;

use crate::script::sandbox::interpreter::{LuaStack, Slot};
use crate::script::sandbox::limits::{Work, work};
use crate::script::sandbox::order::{KEY_BYTES_AN_INSTRUCTION, KEY_COST, NO_ORDER, Rank};

/// The arguments of `next`, and of the function that `pairs` returns.
const TABLE: Slot = 1;
const KEY: Slot = 2;

/// Searching a table costs this fraction of sorting it.
const SEARCHES_A_SORT: usize = 4;
/// `next` makes no list for a table as small as this.
const FEW_KEYS: usize = 4;

/// A list for `next` also has, at these positions, how many of its keys lie up to the one that was
/// last returned, and how many at its start are gone from the table.
const PASSED: i64 = 0;
const GONE: i64 = -1;

fn rank_of<'a>(stack: LuaStack, slot: Slot) -> Rank<&'a [u8]> {
    match stack.kind(slot) {
        ffi::LUA_TNUMBER if stack.is_integer(slot) => Rank::integer(stack.integer(slot)),
        ffi::LUA_TNUMBER => Rank::float(stack.number(slot)),
        ffi::LUA_TSTRING => Rank::Text(stack.text(slot)),
        ffi::LUA_TBOOLEAN => Rank::Flag(stack.is_true(slot)),
        _ => Rank::Unordered,
    }
}

/// What one pass over the table finds out.
#[derive(Default)]
struct Survey {
    keys: usize,
    unordered: usize,
    /// In instructions.
    cost_to_sort: usize,
}

impl Survey {
    /// Shows `visit` each key, which is on top of the stack meanwhile.
    fn of<'a>(stack: LuaStack, mut visit: impl FnMut(Rank<&'a [u8]>)) -> Self {
        let mut survey = Self::default();
        stack.push_nil();
        while stack.next_key(TABLE) {
            let rank = rank_of(stack, LuaStack::TOP);
            survey.keys += 1;
            survey.cost_to_sort += KEY_COST;
            match rank {
                Rank::Text(bytes) => survey.cost_to_sort += bytes.len() / KEY_BYTES_AN_INSTRUCTION,
                Rank::Unordered => survey.unordered += 1,
                _ => {}
            }
            visit(rank);
        }
        if survey.unordered > 1 {
            stack.charge(survey.cost_to_sort);
            stack.fail(NO_ORDER);
        }
        survey
    }
}

/// A key while it is being sorted.
struct SortedKey<'a> {
    rank: Rank<&'a [u8]>,
    /// The first bytes of a string, which settle most comparisons without a look at it.
    start: Option<u64>,
    /// In Lua's own order.
    position: i64,
}

impl<'a> SortedKey<'a> {
    fn new(rank: Rank<&'a [u8]>, position: i64) -> Self {
        let start = match rank {
            Rank::Text(text) => {
                let byte = |at| text.get(at).copied().unwrap_or(0);
                Some(u64::from_be_bytes(std::array::from_fn(byte)))
            }
            _ => None,
        };
        Self {
            rank,
            start,
            position,
        }
    }

    fn compare(&self, other: &Self) -> Ordering {
        match (self.start, other.start) {
            (Some(own), Some(others)) if own != others => own.cmp(&others),
            _ => self.rank.compare(&other.rank),
        }
    }
}

/// The sorted keys of the table, as a Lua list in this slot.
#[derive(Clone, Copy)]
struct KeyList {
    stack: LuaStack,
    slot: Slot,
}

impl KeyList {
    fn push_new(stack: LuaStack, survey: &Survey) -> Self {
        stack.charge(survey.cost_to_sort);
        let room = c_int::try_from(survey.keys).unwrap_or(c_int::MAX);
        stack.push_table(room, 0);
        let sorted = stack.height();
        stack.push_table(room, 0);
        let unsorted = stack.height();

        // Both lists have their room, so nothing can fail while the vector is alive.
        let mut keys = Vec::with_capacity(survey.keys);
        stack.push_nil();
        while stack.next_key(TABLE) {
            let position = keys.len() as i64 + 1;
            keys.push(SortedKey::new(rank_of(stack, LuaStack::TOP), position));
            stack.push_copy(LuaStack::TOP);
            stack.set_item(unsorted, position);
        }
        keys.sort_unstable_by(SortedKey::compare);
        for (key, position) in keys.into_iter().zip(1..) {
            stack.push_item(unsorted, key.position);
            stack.set_item(sorted, position);
        }
        stack.pop(1);
        Self {
            stack,
            slot: sorted,
        }
    }

    /// How many keys lie up to the given one. In a loop, `guess` is right.
    fn passed_by_key(self, guess: i64) -> i64 {
        let stack = self.stack;
        if stack.is_absent(KEY) {
            return 0;
        }
        stack.push_item(self.slot, guess);
        let is_right = guess > 0 && stack.are_same(LuaStack::TOP, KEY);
        stack.pop(1);
        if is_right { guess } else { self.bisect() }
    }

    fn bisect(self) -> i64 {
        let stack = self.stack;
        let key = rank_of(stack, KEY);
        let mut passed = 0;
        let mut at_most = stack.raw_length(self.slot) as i64;
        while passed < at_most {
            stack.charge(1);
            let middle = (passed + at_most + 1) / 2;
            stack.push_item(self.slot, middle);
            if rank_of(stack, LuaStack::TOP) > key {
                at_most = middle - 1;
            } else {
                passed = middle;
            }
            stack.pop(1);
        }
        passed
    }

    /// Pushes the first key after `passed` that is still in `table`, and its value, and returns
    /// its position. If there is none, pushes nil.
    fn push_entry(self, table: Slot, passed: i64) -> Option<i64> {
        let stack = self.stack;
        let mut position = passed + 1;
        while stack.push_item(self.slot, position) != ffi::LUA_TNIL {
            stack.push_copy(LuaStack::TOP);
            if stack.raw_get(table) != ffi::LUA_TNIL {
                return Some(position);
            }
            stack.pop(2);
            work(Work::Step, 1);
            position += 1;
        }
        None
    }

    fn note(self, which: i64) -> i64 {
        self.stack.push_item(self.slot, which);
        let note = self.stack.integer(LuaStack::TOP);
        self.stack.pop(1);
        note
    }

    fn set_note(self, which: i64, note: i64) {
        self.stack.push_integer(note);
        self.stack.set_item(self.slot, which);
    }
}

pub extern "C-unwind" fn pairs(stack: LuaStack) -> c_int {
    if stack.height() == 0 || stack.has_metafield(TABLE, c"__pairs") {
        return stack.call_original();
    }
    stack.check_kind(TABLE, ffi::LUA_TTABLE);
    stack.push_copy(TABLE);
    KeyList::push_new(stack, &Survey::of(stack, |_| {}));
    stack.push_integer(0);
    stack.push_closure(step_of_pairs, 3);
    stack.push_copy(TABLE);
    stack.push_nil();
    3
}

/// Given its table, this goes on from the given key. Given nothing, it goes on from the last one.
extern "C-unwind" fn step_of_pairs(stack: LuaStack) -> c_int {
    const OWN_TABLE: Slot = LuaStack::upvalue(1);
    const OWN_LIST: Slot = LuaStack::upvalue(2);
    const OWN_PASSED: Slot = LuaStack::upvalue(3);
    stack.set_height(KEY);
    let list = KeyList {
        stack,
        slot: OWN_LIST,
    };
    let mut passed = stack.integer(OWN_PASSED);
    if stack.are_same(TABLE, OWN_TABLE) {
        passed = list.passed_by_key(passed);
    }
    let Some(position) = list.push_entry(OWN_TABLE, passed) else {
        return 1;
    };
    stack.push_integer(position);
    stack.replace(OWN_PASSED);
    2
}

/// The upvalue of `next`: the list of each table that has one.
const LISTS: Slot = LuaStack::upvalue(1);

pub fn install_next(stack: LuaStack, globals: Slot) {
    stack.push_only_weak_table();
    stack.push_closure(next, 1);
    stack.set_field(globals, c"next");
}

extern "C-unwind" fn next(stack: LuaStack) -> c_int {
    stack.check_kind(TABLE, ffi::LUA_TTABLE);
    stack.set_height(KEY);
    if !stack.has_same_keys(TABLE) {
        drop_list(stack);
        return next_by_search(stack);
    }
    stack.push_copy(TABLE);
    if stack.raw_get(LISTS) == ffi::LUA_TTABLE {
        let slot = stack.height();
        return next_from_list(KeyList { stack, slot });
    }
    let survey = Survey::of(stack, |_| {});
    // Lists that led from one table to another would be slow to collect.
    if survey.keys <= FEW_KEYS || survey.unordered > 0 {
        return next_by_search(stack);
    }
    let list = KeyList::push_new(stack, &survey);
    stack.push_copy(TABLE);
    stack.push_copy(list.slot);
    stack.raw_set(LISTS);
    next_from_list(list)
}

fn drop_list(stack: LuaStack) {
    stack.push_copy(TABLE);
    stack.push_nil();
    stack.raw_set(LISTS);
}

fn next_from_list(list: KeyList) -> c_int {
    let stack = list.stack;
    let gone = list.note(GONE);
    let passed = list.passed_by_key(list.note(PASSED));
    let Some(position) = list.push_entry(TABLE, passed.max(gone)) else {
        drop_list(stack);
        return 1;
    };
    list.set_note(PASSED, position);
    if passed <= gone {
        list.set_note(GONE, position - 1);
    }
    2
}

fn next_by_search(stack: LuaStack) -> c_int {
    let after = (!stack.is_absent(KEY)).then(|| rank_of(stack, KEY));
    stack.push_nil();
    let least_key = stack.height();
    let mut least = None;
    let survey = Survey::of(stack, |rank| {
        if after.is_none_or(|after| rank > after) && least.is_none_or(|least| rank < least) {
            least = Some(rank);
            stack.push_copy(LuaStack::TOP);
            stack.replace(least_key);
        }
    });
    stack.charge(survey.cost_to_sort / SEARCHES_A_SORT);
    if least.is_none() {
        return 1;
    }
    stack.push_copy(least_key);
    stack.raw_get(TABLE);
    2
}
