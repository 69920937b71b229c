//! `burrow suggest`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::progress::with_progress_bar;
use super::{Outcome, Status, args, no_answer, print_error, print_json};
use crate::analysis::balance::{Aim, Edit, Request, Suggestion, Suggestions, suggest};
use crate::analysis::bots::Skill;
use crate::analysis::count;
use crate::district::Cells;
use crate::editor::{conditions, write_district};
use crate::format::{self, Diagnostic, FileError, Format, Project, Storage};

/// Runs `burrow suggest`.
pub fn run(args: &args::Suggest, out: &mut impl Write) -> Outcome {
    let skill = args.bot.skill(&args.file)?;
    let (district, project) = format::open(&args.file)?;
    if let Some(folder) = &args.out {
        prepare(folder, &args.file)?;
    }
    let request = Request {
        aim: Aim::Rate(args.target),
        skill,
        locked: args.keep.iter().fold(Cells::NONE, |all, &more| all | more),
        conditions: conditions(&project),
    };
    let mut lister = Lister {
        args,
        skill,
        project: &project,
        has_begun: false,
        listed: 0,
    };
    let mut listing = Ok(Status::Fine);
    let searched = with_progress_bar(&district.name, |progress| {
        suggest(&district, &project.book, &request, progress, |results| {
            if listing.is_ok() {
                listing = lister.list(results, out);
            }
            if listing.is_err() {
                progress.cancel();
            }
        })
    });
    listing?;
    let results = match searched {
        Ok(results) => results,
        Err(cause) => return Ok(no_answer(&args.file, cause)),
    };
    if args.json {
        print_json(&entry(&results, skill, args), out)?;
    } else {
        conclude(&results, out)?;
    }
    if results.found.is_empty() {
        print_error(format_args!(
            "no suggestion meets {:.0} %; try a nearer target, lock less, or let `burrow tune` change the \
             timer and the speed",
            100.0 * args.target
        ));
    }
    Ok(Status::unless(!results.found.is_empty()))
}

/// Makes the folder for the suggestions, unless one of them could replace the district itself.
fn prepare(folder: &Path, district: &Path) -> Result<(), FileError> {
    Storage::default().create_folder(folder)?;
    let district = dunce::canonicalize(district).ok();
    let mut files = (0..Suggestions::MAX).map(|index| file_of(folder, index));
    match files.find(|file| district.is_some() && dunce::canonicalize(file).ok() == district) {
        Some(file) => {
            Err(Diagnostic::new("is the district itself; give --out another folder").in_file(&file))
        }
        None => Ok(()),
    }
}

fn file_of(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("{}.ron", index + 1))
}

/// What prints and writes each suggestion as it is found.
struct Lister<'a> {
    args: &'a args::Suggest,
    skill: Skill,
    project: &'a Project,
    has_begun: bool,
    listed: usize,
}

impl Lister<'_> {
    fn list(&mut self, results: &Suggestions, out: &mut impl Write) -> Outcome {
        let args = self.args;
        if !args.json && !self.has_begun {
            writeln!(
                out,
                "{}: the {} bot wins {}",
                args.file.display(),
                self.skill,
                results.baseline
            )?;
        }
        self.has_begun = true;
        for (index, suggestion) in results.found.iter().enumerate().skip(self.listed) {
            if let Some(folder) = &args.out {
                let file = file_of(folder, index);
                let model = if Format::of(&args.file)? == Format::Ron {
                    &args.file
                } else {
                    &file
                };
                write_district(
                    &Storage::default(),
                    &file,
                    &suggestion.district,
                    self.project,
                    None,
                    model,
                )?;
            }
            if !args.json {
                writeln!(
                    out,
                    "{}. {} Wins {}",
                    index + 1,
                    suggestion.sentence(),
                    suggestion.rate
                )?;
            }
        }
        self.listed = results.found.len();
        out.flush()?;
        Ok(Status::Fine)
    }
}

fn conclude(results: &Suggestions, out: &mut impl Write) -> io::Result<()> {
    if let Some(nearest) = &results.nearest {
        writeln!(out, "Nearest: {} Wins {}", nearest.sentence(), nearest.rate)?;
    }
    writeln!(out, "{} tried", count(results.tried, "candidate"))?;
    out.flush()
}

fn entry(results: &Suggestions, skill: Skill, args: &args::Suggest) -> Value {
    let edit = |edit: &Edit| json!({"kind": edit.kind.key(), "tiles": edit.tiles()});
    let describe = |suggestion: &Suggestion, file: Option<PathBuf>| {
        json!({
            "file": file.as_deref().map(Path::to_string_lossy),
            "sentence": suggestion.sentence(),
            "edits": suggestion.edits.iter().map(edit).collect::<Value>(),
            "tiles": suggestion.tiles(),
            "win_rate": suggestion.rate.value(),
            "win_rate_interval": suggestion.rate.interval(),
        })
    };
    let found = results.found.iter().enumerate().map(|(index, suggestion)| {
        describe(
            suggestion,
            args.out.as_deref().map(|folder| file_of(folder, index)),
        )
    });
    json!({
        "file": args.file.to_string_lossy(),
        "skill": skill,
        "win_rate": results.baseline.value(),
        "target": results.target,
        "met": !results.found.is_empty(),
        "tried": results.tried,
        "suggestions": found.collect::<Value>(),
        "nearest": results.nearest.as_ref().map(|nearest| describe(nearest, None)),
    })
}
