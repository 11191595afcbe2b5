use super::*;
use crate::play::testing::{TestGame, scripted, scripted_plan};
use crate::script::{Catalog, Kind, Pack};

fn source(text: &str) -> Source {
    let name = "modes/x.lua".into();
    let text = text.into();
    Source { name, text }
}

fn warnings(source: &Source) -> Vec<String> {
    let coverage = Coverage::default();
    let mut review = Review::new(source, &coverage, false).unwrap();
    if source.name == "modes/x.lua" {
        review.know_options(&["level".into()].into());
    }
    let show = |warning: Warning| format!("{}: {}", warning.line.unwrap(), warning.message);
    review.warnings().into_iter().map(show).collect()
}

#[test]
fn slips_are_found_in_code_that_never_ran() {
    #[rustfmt::skip]
    let slips = [
        ("on_timer = function(game) game:wni() end", "field 'wni'; did you mean 'win'?"),
        ("on_timer = function(g) g.scroe = 1 end", "did you mean 'score'?"),
        ("on_timer = function(g) return function() g:los() end end", "did you mean 'lose'?"),
        ("on_timer = function(game) game.win() end", "write game:win(...) with a colon"),
        ("on_timer = function(game) game.say('x') end", "write game:say(...) with a colon"),
        ("on_lock = function(_, l) return l.garbage end", "lock: unknown field 'garbage'; choose"),
        ("help = function(lock) return lock.line end", "did you mean 'lines'?"),
        ("help = function(game) game.rules.gravty = 1 end", "unknown setting 'gravty'; did"),
        ("help = function(game) local r = game.rules return r.gost end", "did you mean 'ghost'?"),
        ("help = function(game) return game.options.levle end", "unknown option 'levle'; did"),
        ("help = function(game) return game.piece.leter end", "piece: unknown field 'leter'"),
        ("judge = function(match) match:finnish() end", "did you mean 'finish'?"),
        ("backdrop = function(s) s:txt() end", "screen: unknown field 'txt'"),
        ("help = function() return math.flor(1) end", "math: unknown field 'flor'"),
        ("help = function(count) return cuont end", "'cuont' is never set, so it is nil; did"),
        ("help = function() return os.time() end", "'os' is never set"),
    ];
    for (code, expected) in slips {
        let found = warnings(&source(&format!("return {{\n{code} }}")));
        assert_eq!(found.len(), 1, "{code}: {found:?}");
        assert!(found[0].starts_with("2: "), "{found:?}");
        assert!(found[0].contains(expected), "{found:?}");
    }
}

#[test]
fn what_only_looks_like_a_slip_is_left_alone() {
    for code in [
        "local game = { lives = 1 } return game.lives",
        "return function(match) return match.size, match.cells end",
        "local made = { line = 1 } return function(lock) return lock.line end",
        "return { attack = function(rows) return rows.combos end }",
        "return { on_lock = function(self) return self.count end }",
        "return function(game, other) return (other or game).lives end",
        "return function(game) game = game.state return game.lives end",
        "return function(game) game.state.wni = game.win(game) end",
        "return function(game) for _, game in ipairs({}) do print(game.title) end end",
        "total = 0 return function() return total end",
        "_G.total = 0 return function() return total end",
        "function math.sign() end return math.sign(), math.pow or 1, unpack or table.unpack",
        "return '-- game:wni()' -- game:wni()",
    ] {
        assert_eq!(warnings(&source(code)), [""; 0], "{code}");
    }
}

#[test]
fn no_built_in_script_gets_a_warning() {
    let catalog = Catalog::built_in();
    for kind in Pack::KINDS.into_iter().chain([Kind::Scene]) {
        for id in catalog.ids(kind) {
            let script = catalog.read(&kind.key(id)).unwrap().unwrap();
            assert_eq!(warnings(&script), [""; 0], "{id}");
        }
    }
}

#[test]
fn lines_are_right_after_a_long_gap_and_a_long_function() {
    let filler = "print(1.5, 7)\n".repeat(200) + &"\n".repeat(300);
    let found = warnings(&source(&format!("{filler}print(missing)")));
    assert_eq!(found, ["501: 'missing' is never set, so it is nil"]);
}

#[test]
fn the_lines_that_never_ran_are_listed() {
    let text = "return { name = 'x',
      on_timer = function(game)
        game:say('late')

        game:win()
      end,
      on_settle = function(game)
        if game.placed > 1 then
          return game:lose()
        else
          coroutine.wrap(function()
            game:say('first')
          end)()
        end
      end }";
    let (_, coverage) = Coverage::record("modes/x.lua", || scripted(text).place("drop"));
    let review = Review::new(&source(text), &coverage, false).unwrap();
    assert_eq!(review.never_ran(), [3..=5, 9..=9]);
}

#[test]
fn recording_does_not_change_what_is_counted() {
    let text = "return { name = 'x', state = { turns = 0 }, on_frame = function(game)
      local state = game.state
      while true do
        state.turns = state.turns + 1
      end
    end }";
    let turns = || {
        let mut game = scripted_plan(text).unwrap().start().unwrap();
        game.step();
        assert!(game.fault().unwrap().to_string().contains("too long and"));
        game.state_lines(crate::script::Owner::Mode)
    };
    assert_eq!(Coverage::record("modes/x.lua", turns).0, turns());
}
