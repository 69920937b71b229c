//! How two versions of a district differ.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Code, Report, Severity};
use crate::district::{Cells, District, Glyph, Legend, Palette, Pos, Rule, Rules, Timing};

/// A setting or figure that differs, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub what: String,
    pub old: String,
    pub new: String,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} -> {}", self.what, self.old, self.new)
    }
}

/// Each tile that looks different, with its old and new glyph.
pub fn changed_tiles(
    (old, old_legend): (&District, &Legend),
    (new, legend): (&District, &Legend),
) -> Vec<(Pos, Glyph, Glyph)> {
    let old = old.layout.glyphs(old_legend);
    let new = new.layout.glyphs(legend);
    Pos::all()
        .map(|pos| (pos, old[pos], new[pos]))
        .filter(|(_, old, new)| old != new)
        .collect()
}

/// The tiles whose own rhythm differs, on both sides.
pub fn retimed_tiles(
    (old, old_legend): (&District, &Legend),
    (new, legend): (&District, &Legend),
) -> Cells {
    Pos::all()
        .filter(|&pos| old.layout.rhythm(pos, old_legend) != new.layout.rhythm(pos, legend))
        .collect()
}

/// The changes to everything but the glyphs.
pub fn changed_settings(old: &District, new: &District) -> Vec<Change> {
    changes(settings(old), settings(new))
}

/// The changes to a project's rules.
pub fn changed_rules(old: &Rules, new: &Rules) -> Vec<Change> {
    let facts = |rules| {
        let fact = |rule: &Rule| (format!("rule {}", rule.key), (rule.get)(rules).to_string());
        Rules::TABLE.iter().map(fact).collect()
    };
    changes(facts(old), facts(new))
}

/// The changes to the verdict, the figures and the kinds of problem.
pub fn changed_figures(old: &Report, new: &Report) -> Vec<Change> {
    changes(figures(old), figures(new))
}

/// Names with their values, in the order to show them.
type Facts = Vec<(String, String)>;

fn settings(district: &District) -> Facts {
    let District {
        name,
        palette,
        timer,
        enemy_speed,
        music,
        hazards,
        notes,
        properties,
        objects,
        layout,
    } = district;
    let mut facts = vec![
        ("name".into(), format!("{name:?}")),
        ("timer".into(), timer.to_string()),
        ("enemy speed".into(), enemy_speed.to_string()),
        ("music".into(), format!("{} at {}", music.root, music.tempo)),
        ("notes".into(), format!("{notes:?}")),
        (
            "overrides".into(),
            list(layout.overrides.keys().copied().collect::<Cells>().iter()),
        ),
        (
            "objects".into(),
            list(
                objects
                    .iter()
                    .map(|it| format!("{:?} at ({}, {})", it.name, it.x, it.y)),
            ),
        ),
    ];
    facts.extend(
        Palette::ROLES
            .iter()
            .zip(palette.colours())
            .map(|(role, it)| (format!("{role} colour"), it.to_string())),
    );
    facts.extend(Timing::all().filter_map(|(hazard, it)| {
        Some((
            format!("{} {}", hazard.key(), it.key()),
            hazards.own(it)?.to_string(),
        ))
    }));
    facts.extend(
        properties
            .iter()
            .map(|(key, value)| (format!("property {key:?}"), format!("{value:?}"))),
    );
    for (pos, rhythm) in &layout.rhythms {
        facts.push((format!("rhythm {pos}"), rhythm.to_string()));
    }
    facts
}

fn figures(report: &Report) -> Facts {
    let codes = |severity| {
        list(
            report
                .problems
                .iter()
                .filter(|it| it.severity == severity)
                .map(|it| it.code),
        )
    };
    let no_escape = if report.has(Code::Undecided) {
        "unknown"
    } else {
        "none"
    };
    vec![
        ("verdict".into(), report.verdict.name().into()),
        (
            "seeds required".into(),
            format!("{} of {}", report.seeds_required, report.seeds),
        ),
        (
            "escape".into(),
            report.escape_text().unwrap_or_else(|| no_escape.into()),
        ),
        ("errors".into(), codes(Severity::Error)),
        ("warnings".into(), codes(Severity::Warning)),
    ]
}

fn list(items: impl Iterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    if items.is_empty() {
        "none".to_owned()
    } else {
        items.join(", ")
    }
}

fn changes(old: Facts, new: Facts) -> Vec<Change> {
    let mut seen = BTreeSet::new();
    let order: Vec<String> = new
        .iter()
        .chain(&old)
        .map(|(what, _)| what.clone())
        .filter(|what| seen.insert(what.clone()))
        .collect();
    let [mut old, mut new] = [old, new].map(BTreeMap::from_iter);
    let change = |what: String| {
        let [old, new] = [&mut old, &mut new]
            .map(|facts| facts.remove(&what).unwrap_or_else(|| "not set".into()));
        (old != new).then_some(Change { what, old, new })
    };
    order.into_iter().filter_map(change).collect()
}
