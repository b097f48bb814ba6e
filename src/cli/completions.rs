//! `completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use super::outcome::Outcome;

#[derive(Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut cli: Command) -> Result<Outcome> {
        // `generate` panics where it cannot write, as on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "framewright", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Outcome::Done)
    }
}
