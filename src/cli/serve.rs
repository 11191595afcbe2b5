//! `moonstack serve`: runs many rooms, until it is told to stop.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::error::Result;
use crate::net::own_addresses;
use crate::net::server::{Report, Server, ServerConfig, TEMPLATE};
use crate::store::Paths;
use crate::term::StopSignal;

/// How soon a signal is noticed.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

#[derive(Args, Debug)]
pub struct ServeArgs {
    /// The address to listen on [default: every one]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<String>,
    /// The UDP port; 0 takes any that is free [default: 7460]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The server's settings [default: server.toml beside config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Prints a settings file with comments to start from, and serves nothing
    #[arg(long, exclusive = true)]
    print_config: bool,
}

impl ServeArgs {
    pub fn run(self, paths: Result<Paths>) -> Result<()> {
        if self.print_config {
            return super::print(TEMPLATE.trim_end());
        }
        let stop = StopSignal::catch()?;
        let mut server = self.start(&paths?)?;
        while !stop.has_come() {
            if let Some(report) = server.next_report(BETWEEN_LOOKS) {
                write_out(report);
            }
        }
        super::log("stopping; the rooms are kept for the next start");
        server.stop();
        while let Some(report) = server.next_report(Duration::ZERO) {
            write_out(report);
        }
        Ok(())
    }

    fn start(self, paths: &Paths) -> Result<Server> {
        let file = self.config.clone().unwrap_or_else(|| paths.server_config());
        let has_file = self.config.is_some() || file.symlink_metadata().is_ok();
        let mut config = if has_file {
            ServerConfig::load(&file)?
        } else {
            ServerConfig::default()
        };
        config.bind = self.bind.unwrap_or(config.bind);
        config.port = self.port.unwrap_or(config.port);
        let standing = config
            .arrangements(&paths.catalog(), file.parent().unwrap_or(&file))
            .map_err(|it| it.within(file.display()))?;
        let server = Server::start(config, standing, |port| paths.server(port))?;
        for address in own_addresses(server.address()) {
            super::log(format_args!("listening on {address}"));
        }
        let folder = paths.server(server.address().port());
        super::log(format_args!(
            "keeping rooms and results in {}",
            folder.display()
        ));
        Ok(server)
    }
}

/// The rooms go on even if nobody reads this any more.
fn write_out(report: Report) {
    match report {
        Report::Log(line) => super::log(line),
        Report::Result(line) => _ = writeln!(std::io::stdout(), "{line}"),
    }
}
