//! `burrow explain`.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::progress::with_progress_bar;
use super::{Outcome, Status, args, no_answer, print_json};
use crate::analysis::balance::{Cause, CauseKind, EscapeRoute, Explanation, explain};
use crate::analysis::bots::Skill;
use crate::district::{Cells, District, Pos};
use crate::{format, sim};

/// Runs `burrow explain`.
pub fn run(args: &args::Explain, out: &mut impl Write) -> Outcome {
    let skill = args.bot.skill(&args.file)?;
    let (district, project) = format::open(&args.file)?;
    let explained = with_progress_bar(&district.name, |progress| {
        explain(&district, &project.book, skill, progress)
    });
    let explanation = match explained {
        Ok(explanation) => explanation,
        Err(cause) => return Ok(no_answer(&args.file, cause)),
    };
    if args.json {
        print_json(&entry(&explanation, &district, skill, args), out)?;
    } else {
        writeln!(
            out,
            "{}: the {skill} bot wins {}",
            args.file.display(),
            explanation.rate
        )?;
        list_causes(&explanation, out)?;
        describe_escapes(&explanation, &district, out)?;
    }
    Ok(Status::Fine)
}

fn list_causes(explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    let mut within_noise = 0;
    writeln!(out, "The win rate without each cause:")?;
    for cause in &explanation.causes {
        let change = cause.rate_without.change_from(explanation.rate);
        if change.is_within_noise {
            within_noise += 1;
            continue;
        }
        let percent = 100.0 * cause.rate_without.value();
        write!(out, "  {percent:3.0} %  {}: {change}", cause.name)?;
        match &cause.lost_run {
            Some(lost) => writeln!(out, "; see run {}, {}", lost.run, ending(lost.outcome))?,
            None => writeln!(out)?,
        }
    }
    if within_noise > 0 {
        writeln!(
            out,
            "  within the noise: {within_noise} of {}",
            explanation.causes.len()
        )?;
    }
    Ok(())
}

fn describe_escapes(
    explanation: &Explanation,
    district: &District,
    out: &mut impl Write,
) -> io::Result<()> {
    if let Some(time) = explanation.escape {
        writeln!(
            out,
            "An escape takes {:.1} s of {}: {:.1} moving, {:.1} waiting for hazards, {:.1} avoiding enemies",
            time.total(),
            district.timer,
            time.moving,
            time.waiting_for_hazards,
            time.avoiding_enemies
        )?;
    }
    for route in &explanation.routes {
        let time = route
            .seconds
            .map_or("none got out".to_owned(), |it| format!("{it:.1} s"));
        writeln!(
            out,
            "  {:3.0} % go by {}: {time}, and {:.0} % fail",
            100.0 * route.share,
            landmark(route, &explanation.routes),
            100.0 * route.risk
        )?;
    }
    Ok(())
}

/// Two tiles that tell a route from the others: in each half of it, one that the fewest share.
fn landmark(route: &EscapeRoute, all: &[EscapeRoute]) -> String {
    let sharers = |pos: &Pos| all.iter().filter(|other| other.path.contains(pos)).count();
    let rarest = |half: &[Pos]| {
        let fewest = half.iter().map(sharers).min()?;
        let rare: Vec<&Pos> = half.iter().filter(|pos| sharers(pos) == fewest).collect();
        Some(rare[rare.len() / 2].to_string())
    };
    let halves = route.path.chunks(route.path.len().div_ceil(2).max(1));
    halves.filter_map(rarest).collect::<Vec<_>>().join(" and ")
}

const fn ending(outcome: sim::Outcome) -> &'static str {
    match outcome {
        sim::Outcome::Won => "won",
        sim::Outcome::OutOfTime => "out of time",
        sim::Outcome::OutOfLives => "out of lives",
    }
}

fn entry(
    explanation: &Explanation,
    district: &District,
    skill: Skill,
    args: &args::Explain,
) -> Value {
    let cause = |cause: &Cause| {
        let lost_run = cause.lost_run.as_ref();
        json!({
            "name": cause.name,
            "kind": cause.kind.key(),
            "tiles": cause.tiles,
            "win_rate_without": cause.rate_without.value(),
            "win_rate_without_interval": cause.rate_without.interval(),
            "within_noise": cause.rate_without.change_from(explanation.rate).is_within_noise,
            "lost_run": lost_run.map(|lost| json!({"run": lost.run, "ending": ending(lost.outcome)})),
        })
    };
    let route = |route: &EscapeRoute| json!({"tiles": route.path, "share": route.share, "seconds": route.seconds, "risk": route.risk});
    let causes = explanation.causes.iter();
    let with_tiles = causes.clone().filter(|it| it.tiles != Cells::NONE);
    json!({
        "file": args.file.to_string_lossy(),
        "name": district.name,
        "skill": skill,
        "win_rate": explanation.rate.value(),
        "win_rate_interval": explanation.rate.interval(),
        "causes": with_tiles.map(cause).collect::<Value>(),
        "timer": causes.clone().find(|it| it.kind == CauseKind::Timer).map(cause),
        "escape": explanation.escape.map(|time| json!({
            "moving": time.moving,
            "waiting_for_hazards": time.waiting_for_hazards,
            "avoiding_enemies": time.avoiding_enemies,
        })),
        "routes": explanation.routes.iter().map(route).collect::<Value>(),
    })
}
