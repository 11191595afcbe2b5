//! What only a room's owner can do, and what they are told for it.

use std::mem;
use std::time::Instant;

use super::Room;
use super::roster::{BANNED, Roster};
use super::rules::RoomRules;
use crate::error::{Error, Result};
use crate::net::host::contact::ConnectionTask;
use crate::net::message::{Arrangement, OwnerCommand, ToGuest};

impl Room {
    /// `from` is told why not, if it is not done.
    pub(super) fn obey(&mut self, command: OwnerCommand, from: usize, now: Instant) {
        let asker = &self.roster.company.people()[from];
        // The player at the host's machine cannot leave before the match is over.
        let is_entitled =
            asker.record.is_owner || asker.is_host() && command == OwnerCommand::EndMatch;
        let outcome = match command {
            _ if !is_entitled => Err(Error::new("Only the room's owner can do that")),
            OwnerCommand::Arrange(wanted) => {
                self.arrange(*wanted).inspect_err(|_| self.brief_owner())
            }
            OwnerCommand::StartNow => self.start_for_owner(from, now),
            OwnerCommand::EndMatch => {
                self.call_off(&format!("{} has ended the match", asker.name()));
                Ok(())
            }
            OwnerCommand::Remove(name) => self.remove(&name),
            OwnerCommand::Ban(name) => self.ban(&name),
            OwnerCommand::LiftBans => {
                self.roster.company.lift_bans();
                self.roster.tell(from, "Nobody is banned now");
                Ok(())
            }
            OwnerCommand::HandOver(name) => self.hand_over(&name),
        };
        if let Err(why) = outcome {
            self.roster.tell(from, &why.to_string());
        }
    }

    /// If what is played changes, everybody has to say ready again.
    fn arrange(&mut self, mut wanted: Arrangement) -> Result<()> {
        let current = self.rules.arrangement();
        wanted.setup.seed = current.setup.seed;
        if wanted == *current {
            return Ok(());
        }
        if self.is_match_on() {
            return Err(Error::new("The match has begun, so that was not changed"));
        }
        let is_another_game = wanted.setup != current.setup;
        self.rules = RoomRules::new(wanted, self.policy.most_bots)?;
        self.minutes.note_new_rules();
        if is_another_game {
            self.roster.company.unready_all();
        }
        Ok(())
    }

    fn start_for_owner(&mut self, owner: usize, now: Instant) -> Result<()> {
        if self.is_match_on() {
            return Ok(());
        }
        let fewest = self.rules.fewest_players();
        if self.roster.company.players().count() + self.rules.arrangement().bots < fewest {
            return Err(Error::new(format!(
                "This mode needs {fewest} players; add a bot, or wait"
            )));
        }
        self.roster.company.person_mut(owner).says_ready = true;
        // It waits for the heartbeat, since people keep their indices until then.
        self.starts_at = Some(now);
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        let guest = self.removable(name)?;
        self.roster.remove(
            guest,
            "the owner has removed you from the room",
            "was removed",
        );
        Ok(())
    }

    fn ban(&mut self, name: &str) -> Result<()> {
        let guest = self.removable(name)?;
        self.roster.company.ban(guest);
        self.roster.remove(guest, BANNED, "was banned");
        Ok(())
    }

    fn hand_over(&mut self, name: &str) -> Result<()> {
        let heir = self.named(name)?;
        self.roster.company.hand_over(heir);
        self.roster.announce_about(heir, "owns the room now");
        self.brief_owner();
        Ok(())
    }

    fn named(&self, name: &str) -> Result<usize> {
        let person = self.roster.company.human_named(name);
        person.ok_or_else(|| Error::new(format!("{name} is not in the room")))
    }

    fn removable(&self, name: &str) -> Result<usize> {
        let index = self.named(name)?;
        let person = &self.roster.company.people()[index];
        if person.is_host() {
            return Err(Error::new(format!("The room runs on {name}'s machine")));
        }
        if person.record.is_owner {
            return Err(Error::new("You cannot remove yourself; leave instead"));
        }
        Ok(index)
    }

    pub(super) fn tend_ownership(&mut self, now: Instant) {
        if !self.is_owned {
            return;
        }
        if let Some(heir) = self.roster.company.find_owner(now) {
            self.roster.announce_about(heir, "owns the room now");
            self.brief_owner();
        }
        self.send_arrangement();
    }

    /// To an owner who is a guest. It is long, so it goes once in a heartbeat at most.
    fn send_arrangement(&mut self) {
        let Roster {
            company, members, ..
        } = &mut self.roster;
        let connection = company
            .owner()
            .and_then(|it| company.people()[it].connection);
        let Some(member) = connection.and_then(|id| members.get_mut(id)) else {
            return;
        };
        if !member.is_backed_up() && !mem::replace(&mut member.knows_arrangement, true) {
            member.send(ToGuest::Arrangement(
                self.rules.arrangement().clone().into(),
            ));
            let id = member.id();
            members.order(id, ConnectionTask::AllowScripts);
        }
    }

    /// Has the owner given the arrangement, to go on from.
    pub(super) fn brief_owner(&mut self) {
        let company = &self.roster.company;
        let Some(owner) = company.owner().map(|owner| &company.people()[owner]) else {
            return;
        };
        let members = &mut self.roster.members;
        if owner.is_host() {
            self.view.arrangement = Some(self.rules.arrangement().clone());
        } else if let Some(member) = owner.connection.and_then(|id| members.get_mut(id)) {
            member.knows_arrangement = false;
        }
    }
}
