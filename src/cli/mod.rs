mod game_args;
mod report;
mod scenario;
mod sim;
use clap::Parser;
#[derive(Parser)]
enum C {
    Sim(sim::Sim),
}
fn print_json(v: &impl serde::Serialize) -> crate::error::Result<()> {
    println!("{}", serde_json::to_string(v).unwrap());
    Ok(())
}
pub fn run() {
    let C::Sim(s) = C::parse();
    if let Err(e) = s.run(&crate::script::Catalog::built_in()) {
        eprintln!("{e} {:?}", e.trace)
    }
}
