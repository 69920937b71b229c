//! One maze, as spreadsheets, programs and people lay it out.

use std::path::Path;

use burrow::district::{District, Legend};
use burrow::format::{Contents, Diagnostic, GlyphMap, Language, Project, game};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::imports::{assert_sound, base, digits, grid, text_of};
use super::{damaged, vault};
use crate::support::cases;

/// Our maze in our glyphs, with each row's cells joined by `between` and put into `row` at its `@`.
fn glyphs(row: &str, between: &str) -> String {
    let join = |line: &String| {
        line.chars()
            .map(String::from)
            .collect::<Vec<_>>()
            .join(between)
    };
    grid(&base())
        .iter()
        .map(|line| row.replace('@', &join(line)))
        .collect()
}

/// The same in digits.
fn numbers(row: &str, between: &str) -> String {
    let lines = text_of("numbers.csv");
    lines
        .lines()
        .map(|line| row.replace('@', &line.replace(',', between)))
        .collect()
}

fn import(source: &str, map: Option<&GlyphMap>) -> Result<(District, Vec<Diagnostic>), Diagnostic> {
    let project = Project::default();
    let (mut districts, remarks) =
        Contents::of_text(source, None, &project, map)?.resolve(&project, None)?;
    Ok((districts.remove(0), remarks))
}

fn in_our_glyphs() -> Vec<String> {
    vec![
        glyphs("@\r\n", ";"),
        glyphs("\"@\"\n", "\",\""),
        glyphs("'@',\n", "', '"),
        glyphs("\"@\"\n", ""),
        glyphs("@,,\n", ""),
        glyphs("\t@\t\n\n", ""),
        glyphs(",,@,\n", ","),
        format!("sep=;\n{}", glyphs("@\n;;;;\n", ";")),
        format!("Power Plant, top rows\n\n{}", glyphs("@\n", "")),
        format!(
            "type octile\nheight 21\nwidth 21\nmap\n{}",
            glyphs("@\n", "")
        ),
        format!("On Monday, Pip wrote:\n{}>\n", glyphs(">> @\n", "")),
        format!(
            "MAZE = \"\"\"\\\n{}\"\"\".splitlines()\n",
            glyphs("    @\n", "")
        ),
        format!("const maze = `{}`.split('\\n');", glyphs("@\n", "")),
        format!(
            "const MAZE: &'static str = \"\\\n{}\";",
            glyphs("    @\\n\\\n", "")
        ),
        format!("let maze = r#\"\n{}\"#;", glyphs("@\n", "")),
        format!("local maze = [[\n{}]]", glyphs("@\n", "")),
        format!(
            "#include <stdio.h>\n#define N 21\nchar m[N][22] = {{\n{}}};",
            glyphs("  \"@\", /* a row */\n", "")
        ),
        format!("String map = \"\"\n{};", glyphs("  + \"@\\n\"\n", "")),
        format!("maze = [\n{}]", glyphs("  list('@'),  # it's a row\n", "")),
        format!("vec![{}]", glyphs("vec!['@'],", "', '")),
        format!(
            "{{\"title\": \"Yard\", \"size\": [21, 21], \"map\": \"{}\"}}",
            glyphs("@\\n", "")
        ),
        format!("MAZE = <<~END\n{}END\n", glyphs("  @\n", "")),
        format!(
            "<!DOCTYPE html>\n<p>Don't get lost</p>\n<script>let m = [{}]</script>",
            glyphs("'@',\n", "")
        ),
        format!(
            "#set up the level\n#speed of the player\nprint('a', 'b')\nm = [{}]",
            glyphs("'@',\n", "")
        ),
        glyphs("rows.push(\"@\");\n", ""),
    ]
}

fn in_digits() -> Vec<String> {
    let letters: String = ('A'..='U').flat_map(|letter| [',', letter]).collect();
    let numbered = numbers("@\n", ",")
        .lines()
        .zip(1..)
        .map(|(row, y)| format!("{y},{row}\n"))
        .collect::<String>();
    vec![
        numbers("@\n", ""),
        numbers("@\n", "\t"),
        numbers("@.0\n", ".0, "),
        format!("21 21\n{}", numbers(" @\n", "  ")),
        format!("My maze,,,\n{letters}\n{numbered}"),
        format!(
            "int[][] map = new int[][] {{\n{}}};",
            numbers("  new int[] {@},\n", ", ")
        ),
        format!(
            "local map = {{ -- level one\n{}}}",
            numbers("  {@},\n", ",")
        ),
        format!("np.array([{}])", numbers("[@]\n", " ")),
        format!("const layout = [\n{}]", numbers("  @,\n", ",")),
        format!("[{}]", numbers("@,", ",")),
        format!("[{}]", numbers("[\n@\n],", ",\n")),
        format!(
            "var dirs = [[0,1],[1,0],[0,-1],[-1,0]];\nvar map = [{}];\nfill(0, 0, 0);",
            numbers("[@],\n", ",")
        ),
    ]
}

#[test]
fn a_grid_reads_however_it_is_laid_out() {
    let digits = digits();
    let ours = in_our_glyphs().into_iter().map(|source| (source, None));
    for (source, map) in ours.chain(
        in_digits()
            .into_iter()
            .map(|source| (source, Some(&digits))),
    ) {
        for source in [source.replace("\r\n", "\n").replace('\n', "\r\n"), source] {
            let layout = import(&source, map).map(|(district, _)| district.layout);
            assert_eq!(layout, Ok(base().layout), "{source}");
        }
    }
}

#[test]
fn a_cell_may_be_a_word_a_long_number_or_empty() {
    let pairs = r#"[("Tile::Wall", '#'), ("-1", '#'), ('/', '#'), ("14", 'o'), ('o', 'o'), ("", '.'), ('P', 'P'), ('C', 'C'), ('X', 'X')]"#;
    let project = Project::read(&format!("(import_legend: {pairs})")).unwrap();
    for source in [
        glyphs("@\n", ",")
            .replace('#', "-1")
            .replace('o', "14")
            .replace('.', ""),
        glyphs("@\n", " ").replace('.', " ").replace('#', "/"),
        format!("[{}]", glyphs("[@],\n", ", "))
            .replace('o', "14")
            .replace('.', "\"\"")
            .replace('#', "Tile::Wall"),
    ] {
        let layout = import(&source, Some(&project.import_legend)).map(|it| it.0.layout);
        assert_eq!(layout, Ok(base().layout), "{source}");
    }
}

#[test]
fn what_is_passed_over_is_said() {
    for (source, remark) in [
        (
            format!("Level 1\n{}", glyphs("@\n", "")),
            "line 1, column 1: `Level 1` is not a row",
        ),
        (
            format!(
                "{{\"a\": 1, \"b\": 2, \"map\": [\n{}]}}",
                glyphs("\"@\",\n", "")
            ),
            "line 2, column 2: only the grid from here to line 22",
        ),
    ] {
        let (_, remarks) = import(&source, None).unwrap();
        assert!(remarks[0].to_string().starts_with(remark), "{remarks:?}");
    }
}

#[test]
fn a_grid_in_doubt_is_refused_at_its_fault() {
    let rows = glyphs("@\n", "");
    let array = format!("[\n{}]\n", numbers("[@],\n", ","));
    for (source, line, cause) in [
        (format!("{rows}\n{rows}"), 23, "a blank line parts"),
        (format!("{rows}Level two\n{rows}"), 22, "among the rows"),
        (format!("a = {array}b = {array}"), 25, "a second grid"),
        (array.replacen("4,", "", 1), 3, "20 cells, not 21"),
        (
            numbers("@\n", ";").replacen("4;", "", 1),
            2,
            "20 cells, not 21",
        ),
        (numbers("@\n", ",").replacen('4', "\"4", 1), 2, "quote"),
        (glyphs("\"@\",\n", "").replacen("o#\"", "o#", 1), 2, "quote"),
        (
            numbers("@;;\n", ";").replacen(";;", ";;wall", 1),
            1,
            "23 cells, not 21",
        ),
        (
            format!("#name Pads\n{}", numbers("@\n", "").replace('0', "2")),
            2,
            "would be Pad",
        ),
        (array.replacen('1', "\"n/a\"", 1), 2, "\"n/a\" at (0, 0)"),
        (
            rows.replacen("#####################", "Row one", 1),
            2,
            "`Row one` is not a row",
        ),
        (rows.replacen("..C", "\tC", 1), 2, "tab"),
        (format!("[{}]", "1,0,".repeat(200)), 1, "400 cells"),
        (format!("Timer: 50\n{rows}"), 1, "`#timer 40`"),
        (
            format!("#timr 50\n{}", glyphs("\"@\",\n", "")),
            1,
            "`#timer`",
        ),
        (
            format!(
                "const d = {{timer: 50, half: [\n{}]}}",
                glyphs("\"@\",\n", "")
            ),
            1,
            "would be lost",
        ),
        (
            "Dear team,\nthe level is attached, as we agreed on Friday.\nThanks".into(),
            1,
            "no grid",
        ),
        (
            format!("{}\n", "#".repeat(600)).repeat(600),
            1,
            "at most 250000 cells",
        ),
    ] {
        let error = import(&source, None).unwrap_err();
        assert!(
            error.cause.contains(cause) && error.span.as_ref().unwrap().line == line,
            "{cause}: {error}"
        );
    }
}

#[test]
fn a_narrower_maze_is_not_widened_by_blanks_on_one_side() {
    let map = GlyphMap::load(
        &super::imports::sample("x-space.legend.ron"),
        &Legend::default(),
    )
    .unwrap();
    for row in ["  @\n", "@  \n"] {
        let source: String = text_of("narrow-19x21.txt")
            .lines()
            .map(|line| row.replace('@', line))
            .collect();
        assert!(
            import(&source, Some(&map))
                .unwrap_err()
                .cause
                .contains("19 x 21")
        );
    }
}

#[test]
fn our_own_modules_read_back_whole() {
    let mut district = vault();
    district.properties.clear();
    for language in Language::ALL {
        let module = game::write_one(&district, language, &Project::default()).unwrap();
        assert_eq!(import(&module, None), Ok((district.clone(), Vec::new())));
    }
}

#[test]
fn empty_cells_give_a_located_message() {
    let nothing_but_blanks = "\"\n  \"\" \"\"\n \"";
    let a_blank_among_whole_rows = "\"\"\"\"#\",[\n\"#\",,\n\"\"\n\n\"\"\n\"";
    for source in [nothing_but_blanks, a_blank_among_whole_rows] {
        assert_sound(source, Path::new("a.txt"));
    }
}

proptest! {
    #![proptest_config(Config { cases: cases(600) as u32, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_grid_loads_or_gives_a_located_message(
        source in prop::sample::select([in_our_glyphs(), in_digits()].concat()).prop_flat_map(damaged),
    ) {
        assert_sound(&source, Path::new("a.txt"));
    }
}
