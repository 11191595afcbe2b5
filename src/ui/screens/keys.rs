//! Rebinding keys by pressing them.

use crate::engine::Stroke;
use crate::script::Role;
use crate::store::{Bindings, Command, PRESETS};
use crate::term::{Key, KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Dialog, Field, Hint, Selection, cycled, sideways};

const MAX_KEYS: usize = 4;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Browsing,
    Listening {
        keeps_others: bool,
    },
    /// The key belongs to another command.
    Clash {
        keeps_others: bool,
        key: Key,
        owner: Command,
    },
}

#[derive(Default)]
pub struct KeysScreen {
    /// The preset's row, and then the commands.
    selection: Selection,
    state: State,
}

fn preset_in_use(cx: &Context) -> Option<usize> {
    let is_same = |preset: &Bindings| {
        Command::ALL
            .iter()
            .all(|&(command, _)| preset.keys(command).eq(cx.home.config.keys.keys(command)))
    };
    (0..PRESETS.len()).find(|&index| is_same(&Bindings::preset(index)))
}

impl KeysScreen {
    fn command(&self) -> Option<Command> {
        Some(Command::ALL[self.selection.index.checked_sub(1)?].0)
    }

    /// A command that would be left without a key gets those that this one gives up.
    fn bind(&mut self, key: Key, keeps_others: bool, cx: &mut Context) {
        self.state = State::Browsing;
        let Some(command) = self.command() else {
            return;
        };
        cx.home.configure(|config| {
            let keys = &mut config.keys;
            let (owner, old) = (keys.owner(key), keys.keys(command).collect::<Vec<_>>());
            let dropped = if keeps_others {
                &old[..usize::from(old.len() >= MAX_KEYS)]
            } else {
                &old[..]
            };
            keys.clear(command);
            old.iter()
                .filter(|old| !dropped.contains(old))
                .chain([&key])
                .for_each(|&key| keys.bind(key, command));
            if let Some(owner) = owner.filter(|&owner| keys.keys(owner).next().is_none()) {
                dropped.iter().for_each(|&key| keys.bind(key, owner));
            }
        });
    }

    fn browse(&mut self, code: KeyCode, cx: &mut Context) -> Next {
        match (code, self.command()) {
            (KeyCode::Esc, _) => return Next::Back,
            (KeyCode::Enter, Some(_)) => {
                self.state = State::Listening {
                    keeps_others: false,
                }
            }
            (KeyCode::Char('a' | '+') | KeyCode::Insert, Some(_)) => {
                self.state = State::Listening { keeps_others: true }
            }
            (KeyCode::Delete | KeyCode::Backspace, Some(command)) => {
                cx.home.configure(|config| config.keys.clear(command))
            }
            (KeyCode::Enter | KeyCode::Left | KeyCode::Right, None) => {
                let preset = preset_in_use(cx).map_or(0, |preset| {
                    cycled(preset, sideways(code).unwrap_or(1), PRESETS.len())
                });
                cx.home
                    .configure(|config| config.keys = Bindings::preset(preset));
            }
            _ => self.selection.key(code, Command::ALL.len() + 1),
        }
        Next::Stay
    }
}

impl Screen for KeysScreen {
    fn key(&mut self, &Keystroke { key, stroke, .. }: &Keystroke, cx: &mut Context) -> Next {
        match self.state {
            State::Browsing => return self.browse(key.code, cx),
            _ if stroke == Stroke::Repeat => {}
            State::Listening { keeps_others } => {
                match cx
                    .home
                    .config
                    .keys
                    .owner(key)
                    .filter(|&owner| Some(owner) != self.command())
                {
                    Some(owner) => {
                        self.state = State::Clash {
                            keeps_others,
                            key,
                            owner,
                        }
                    }
                    None => self.bind(key, keeps_others, cx),
                }
            }
            State::Clash {
                keeps_others,
                key: wanted,
                ..
            } => match key.code {
                KeyCode::Char('y') | KeyCode::Enter => self.bind(wanted, keeps_others, cx),
                _ => self.state = State::Browsing,
            },
        }
        Next::Stay
    }

    fn takes_text(&self) -> bool {
        matches!(self.state, State::Listening { .. })
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let hints = [
            Hint::new("Enter", "Set"),
            Hint::new("A", "Add"),
            Hint::new("Del", "Clear"),
            BACK,
        ];
        let for_preset = [
            Hint::new("← →", "Preset"),
            Hint::new("↓", "Edit keys"),
            BACK,
        ];
        let body = painter.page(
            "Keys",
            if self.command().is_some() {
                &hints
            } else {
                &for_preset
            },
        );
        let list = body.centred(50, body.height);
        let shown = self.selection.visible(Command::ALL.len() + 1, list.height);
        for (y, index) in (list.y..).zip(shown.clone()) {
            let is_chosen = index == self.selection.index;
            let Some(&(command, label)) = index.checked_sub(1).map(|index| &Command::ALL[index])
            else {
                Field {
                    label: "Preset",
                    value: preset_in_use(cx).map_or("Your own", |preset| PRESETS[preset].0),
                    is_chosen,
                }
                .draw(painter, Rect { y, ..list });
                continue;
            };
            let keys: Vec<String> = cx
                .home
                .config
                .keys
                .keys(command)
                .map(|key| key.to_string())
                .collect();
            painter.text(list.x + 2, y, label, Role::Label);
            let (keys, role) = if keys.is_empty() {
                ("no key".into(), Role::Danger)
            } else {
                (keys.join("  "), Role::Key)
            };
            painter
                .canvas
                .text(list.x + 22, y, &keys, painter.skin.style(role));
            if is_chosen {
                painter.select(Rect::new(list.x, y, list.width, 1));
            }
        }
        painter.scroll_marks(list, &shown, Command::ALL.len() + 1);
        let title = crate::ui::widgets::Caption::new(
            self.command().map_or("", Command::label),
            Role::Accent,
        );
        match self.state {
            State::Browsing => {}
            State::Listening { .. } => Dialog::from(title)
                .lines(["Press the key for it".into()])
                .draw(painter, body),
            State::Clash { key, owner, .. } => {
                Dialog::from(title)
                    .lines([format!("{key} is the key for {}.", owner.label())])
                    .hints([Hint::new("Y", "Use it here"), Hint::new("N", "Leave it")])
                    .draw(painter, body);
            }
        }
    }
}
