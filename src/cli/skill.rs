//! The option `--skill`.

use std::ffi::OsStr;
use std::path::Path;

use clap::builder::{PossibleValue, TypedValueParser};

use super::testers;
use crate::analysis::bots::Skill;
use crate::format::FileError;

const TESTERS: &str = "testers";

// The bot that a command's figures are for. A doc comment here would replace the command's own help.
#[derive(Debug, clap::Args)]
pub struct Bot {
    /// A name, a number from 0 to 1, or that of the project's testers
    #[arg(long = "skill", value_name = "SKILL", default_value = "average", value_parser = Parser)]
    choice: Choice,
}

impl Bot {
    /// The skill that was chosen, for the project that `path` is in.
    pub fn skill(&self, path: &Path) -> Result<Skill, FileError> {
        match self.choice {
            Choice::Given(skill) => Ok(skill),
            Choice::Testers => testers::skill(path),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Choice {
    Given(Skill),
    Testers,
}

/// Reads a choice, and offers the named ones to the help and to completion.
#[derive(Clone)]
struct Parser;

impl TypedValueParser for Parser {
    type Value = Choice;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Choice, clap::Error> {
        if value.eq_ignore_ascii_case(TESTERS) {
            return Ok(Choice::Testers);
        }
        let skill = str::parse::<Skill>.parse_ref(command, arg, value)?;
        Ok(Choice::Given(skill))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = Skill::NAMED.into_iter().filter_map(Skill::name);
        Some(Box::new(names.chain([TESTERS]).map(PossibleValue::new)))
    }
}
