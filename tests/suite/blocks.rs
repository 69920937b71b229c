use burrow::blocks::Playfield;

fn blocks(text: &str) -> Vec<(char, usize, usize, usize, usize)> {
    Playfield::parse(text)
        .blocks
        .iter()
        .map(|it| (it.glyph, it.x, it.y, it.width, it.height))
        .collect()
}

#[test]
fn signs_extend_blocks_and_spaces_and_blank_rows_count() {
    assert_eq!(
        blocks("V-- R\n#note\n    |\n\n é"),
        [('V', 0, 0, 3, 1), ('R', 4, 0, 1, 2), ('é', 1, 3, 1, 1)]
    );
    assert_eq!(blocks("V-\r\n\r\n G\r\n |\r\n"), blocks("V-\n\n G\n |"));
}

#[test]
fn anchors_take_both_corners_and_unknown_commands_are_kept() {
    let field =
        Playfield::parse("VVV\nVVV\n#object Boss 0 9.25\n#anchorblocks 2 1 1 0 Boss\n#music loud");
    let tied: Vec<bool> = field
        .blocks
        .iter()
        .map(|block| block.anchor.as_deref() == Some("Boss"))
        .collect();
    assert_eq!(tied, [false, true, true, false, true, true]);
    assert_eq!(
        (
            field.objects[0].y,
            &field.other_commands[..],
            field.problems.len()
        ),
        (9.25, &["#music loud".to_owned()][..], 0)
    );
}

#[test]
fn each_fault_has_its_line_and_column() {
    for (text, place, word) in [
        ("V -", (1, 3), "nothing before"),
        ("V\n |", (2, 2), "nothing above"),
        ("V-\n|", (2, 1), "both ways"),
        ("V\n|-", (2, 2), "both ways"),
        ("#object Boss 1", (1, 1), "NAME X Y"),
        ("V\n#object Boss 1 up", (2, 16), "not a number"),
        ("#anchorblocks 1 -1 2 2 Boss", (1, 17), "whole number"),
        (&"V".repeat(1001), (1, 1001), "at most"),
    ] {
        let [problem] = &Playfield::parse(text).problems[..] else {
            panic!("{text} should have one problem")
        };
        assert!(
            (problem.line, problem.column) == place && problem.message.contains(word),
            "{text}: {problem:?}"
        );
    }
}

#[test]
fn the_cursor_finds_its_block_and_the_sample_has_a_boss() {
    let text = "#a\n V--\n";
    assert_eq!(
        Playfield::parse(text)
            .block_at(text, 6)
            .map(|block| block.width),
        Some(3)
    );
    let sample = Playfield::parse(include_str!("../../assets/samples/mercury-gate.txt"));
    assert!(
        sample.problems.is_empty()
            && sample
                .blocks
                .iter()
                .any(|block| block.glyph == '@' && block.anchor.is_some())
    );
}
