//! Copying a script's state: the form that checksums cover, and what is carried.

use super::{run_in, sandbox};
use crate::engine::EngineVersion;
use crate::script::sandbox::data::Data;

/// Copies the global `state` that the code makes.
fn copied(code: &str, copy: fn(&mlua::Table) -> mlua::Result<Data>) -> Data {
    let sandbox = sandbox(EngineVersion::CURRENT);
    run_in(&sandbox, code).unwrap();
    copy(&sandbox.lua.globals().get("state").unwrap()).unwrap()
}

/// What `question` returns in a new sandbox, into which the data is restored as `state`.
fn restored(data: &Data, question: &str) -> String {
    let sandbox = sandbox(EngineVersion::CURRENT);
    let restore = |lua: &mlua::Lua| {
        let state = lua.create_table()?;
        data.restore(lua, &state)?;
        lua.globals().set("state", state)
    };
    sandbox.run("x.lua", restore).unwrap();
    run_in(&sandbox, question).unwrap()
}

const CHAIN: &str = "state = {} for _ = 1, 50000 do state = { link = state } end";
const CHAIN_LENGTH: &str = "local length = 0
    while state.link do length, state = length + 1, state.link end
    return tostring(length)";

#[test]
fn the_serialised_form_is_that_of_the_first_release() {
    let data = copied("state = { 3, a = { [true] = 0.5 }, f = print }", Data::copy);
    let root = [2, 0, 2, 0, 6, 2, 1, b'a', 4, 1];
    let inner = [1, 3, 1, 1, 128, 128, 128, 128, 128, 128, 128, 240, 63];
    let expected = [&[2], &root[..], &inner[..]].concat();
    assert_eq!(postcard::to_stdvec(&data).unwrap(), expected);
    assert_eq!(restored(&copied(CHAIN, Data::copy), CHAIN_LENGTH), "64");
}

#[test]
fn a_whole_copy_has_no_greatest_depth() {
    assert_eq!(restored(&copied(CHAIN, Data::whole), CHAIN_LENGTH), "50000");
}

#[test]
fn a_whole_copy_has_no_greatest_size_and_shares_strings() {
    let code = "local piece = ('x'):rep(200000)
        state = {}
        for i = 1, 40 do state[i] = piece .. i end
        for i = 41, 5000 do state[i] = piece end";
    let question = "return #state .. state[40]:sub(-3) .. #state[5000]";
    assert_eq!(
        restored(&copied(code, Data::whole), question),
        "5000x40200000"
    );
}

#[test]
fn a_whole_copy_keeps_circles_and_keys_that_are_tables() {
    let code = "local a, b = {}, {}
        state = { a = a, b = b, names = { [a] = 'first', [b] = 'second' } }
        a.root = state";
    let question = "return state.names[state.a.root.a] .. state.names[state.b]";
    assert_eq!(
        restored(&copied(code, Data::whole), question),
        "firstsecond"
    );
}
