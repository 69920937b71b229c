//! `burrow generate`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::progress::with_progress_bar;
use super::{Outcome, Status, args, no_answer, print_error, print_json};
use crate::analysis::balance::{Brief, Generated, KeptRegion, Mechanic, MechanicUse, generate};
use crate::analysis::bots::Skill;
use crate::district::{Cells, Glyph, Invalid, Legend};
use crate::editor::{conditions, write_district};
use crate::format::{self, Format, Project, Storage};

/// Runs `burrow generate`.
pub fn run(args: &args::Generate, out: &mut impl Write) -> Outcome {
    let output = &*args.output;
    let skill = args.bot.skill(output)?;
    Format::of(output)?;
    Project::refuse_as_district(output)?;
    let project = Project::of_files([output, args.from.as_deref().unwrap_or(output)])?;
    let mut brief = Brief {
        seed: args.seed,
        target: args.target,
        skill,
        mechanics: mechanics(args.with.as_deref().unwrap_or(""), &project.book.legend)?,
        kept: None,
        conditions: conditions(&project),
    };
    if let Some(file) = &args.from {
        brief.kept = Some(KeptRegion {
            district: format::read(file, &project, None)?,
            tiles: args.keep.iter().fold(Cells::NONE, |all, &more| all | more),
        });
    }
    let generated = match with_progress_bar("Generating", |progress| {
        generate(&brief, &project.book, progress)
    }) {
        Ok(generated) => generated,
        Err(cause) => return Ok(no_answer(output, cause)),
    };
    write_district(
        &Storage::default(),
        output,
        &generated.district,
        &project,
        None,
        output,
    )?;
    if args.json {
        print_json(&entry(&generated, skill, args), out)?;
    } else {
        summarise(&generated, skill, args, out)?;
    }
    if !generated.is_met {
        print_error(format_args!(
            "{:.0} % was not met, and this district comes nearest; try another seed or other mechanics",
            100.0 * args.target
        ));
    }
    Ok(Status::unless(generated.is_met))
}

/// The mechanics that some glyphs stand for. Spaces and commas may part them.
fn mechanics(glyphs: &str, legend: &Legend) -> Result<BTreeSet<Mechanic>, Invalid> {
    let mut mechanics = BTreeSet::new();
    for glyph in glyphs.chars().map(Glyph) {
        if legend.knows(glyph) {
            mechanics.extend(Mechanic::of(legend.tile(glyph)));
        } else if !matches!(glyph.0, ' ' | ',') {
            let known: String = Mechanic::ALL.iter().map(|it| it.tile().glyph().0).collect();
            return Err(Invalid(format!(
                "--with: '{glyph}' is no tile; the mechanics are {known}"
            )));
        }
    }
    Ok(mechanics)
}

fn summarise(
    generated: &Generated,
    skill: Skill,
    args: &args::Generate,
    out: &mut impl Write,
) -> io::Result<()> {
    let district = &generated.district;
    let [best, worst] = generated.escape;
    let share = |it: &MechanicUse| format!("{} {:.0} %", it.mechanic.name(), 100.0 * it.share);
    let uses: Vec<String> = generated.mechanics.iter().map(share).collect();
    writeln!(
        out,
        "{}: the {skill} bot wins {} on fresh seeds",
        args.output.display(),
        generated.rate
    )?;
    writeln!(
        out,
        "  escape {best:.1} to {worst:.1} s of {}, enemy speed {}, seeds {} of {}",
        district.timer, district.enemy_speed, generated.seeds_required, generated.seeds
    )?;
    writeln!(out, "  runs that meet each mechanic: {}", uses.join(", "))?;
    out.flush()
}

fn entry(generated: &Generated, skill: Skill, args: &args::Generate) -> Value {
    let [best, worst] = generated.escape;
    let mechanic = |it: &MechanicUse| json!({"name": it.mechanic.name(), "share": it.share});
    json!({
        "file": args.output.to_string_lossy(),
        "skill": skill,
        "seed": args.seed,
        "target": args.target,
        "met": generated.is_met,
        "win_rate": generated.rate.value(),
        "win_rate_interval": generated.rate.interval(),
        "escape": {"best": best, "worst": worst},
        "mechanics": generated.mechanics.iter().map(mechanic).collect::<Value>(),
    })
}
