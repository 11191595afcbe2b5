//! The rows of the lobby that each person sets for themselves: handicaps, whether to play, and at
//! the host's machine whether to ask the router.

use crate::net::{Driver, LobbyState, Place, PortStatus, Readiness, Request};
use crate::script::options::{Choice, Choices, OptionDef};
use crate::ui::context::Context;
use crate::ui::screens::setup::FormRow;

#[derive(Default)]
pub struct OwnRows {
    /// Only what has been set here. It is kept through changes of mode.
    choices: Choices,
}

impl OwnRows {
    pub fn rows(&self, lobby: &LobbyState, driver: &Driver) -> Vec<FormRow> {
        let Some(own) = lobby.own_person() else {
            return Vec::new();
        };
        let row = |option: &OptionDef| {
            let label = format!("Your {}", option.label.to_lowercase());
            FormRow::new(&label, self.value_of(option, lobby)).with_about(&option.about)
        };
        let mut rows = Vec::from_iter(lobby.personal.iter().map(row));
        let purpose = if own.place == Place::Gallery {
            "watch"
        } else {
            "play"
        };
        rows.push(FormRow::new("You want to", purpose));
        rows.extend(driver.is_host().then(|| router_row(driver.port_status())));
        rows
    }

    /// What was set shows at once, before the room has heard of it.
    fn value_of(&self, option: &OptionDef, lobby: &LobbyState) -> Choice {
        let set = self
            .choices
            .get(&option.id)
            .and_then(|it| option.parse(&it.to_string()).ok());
        let in_room = || lobby.own_person()?.choices.get(&option.id).cloned();
        set.or_else(in_room)
            .unwrap_or_else(|| option.default.clone())
    }

    pub fn change(&mut self, row: usize, steps: i64, driver: &mut Driver, cx: &mut Context) {
        let Some(lobby) = &driver.view().lobby else {
            return;
        };
        if let Some(option) = lobby.personal.get(row) {
            let choice = option.stepped(&self.value_of(option, lobby), steps);
            self.choices.insert(option.id.clone(), choice);
            self.say_ready(false, driver, cx);
        } else if row > lobby.personal.len() && driver.is_host() {
            if let Err(error) = driver.forward_port(driver.port_status().is_none()) {
                cx.warn(&error);
            }
        } else if let Some(own) = lobby.own_person() {
            driver.request(Request::OnlyWatch(own.place != Place::Gallery), cx.now);
        }
    }

    pub fn say_ready(&self, is_ready: bool, driver: &mut Driver, cx: &Context) {
        let choices = self.choices.clone();
        driver.request(Request::Ready(Readiness { is_ready, choices }), cx.now);
    }
}

fn router_row(status: Option<&PortStatus>) -> FormRow {
    let value = match status {
        None => "not asked",
        Some(PortStatus::Asking) => "asking…",
        Some(PortStatus::Open { .. }) => "open",
        Some(PortStatus::Failed(_)) => "not open",
    };
    FormRow::new("Router's port", value)
        .with_about("Asks your router to let the internet reach this room, until it closes.")
}
