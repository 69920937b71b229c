//! File names that are made from a district's name.

/// A name made safe for a file on any system.
pub fn slug(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(48).collect();
    let words = name.split(|c: char| !c.is_alphanumeric());
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() || matches!(words[..], [only] if is_reserved(only)) {
        words.push("district");
    }
    words.join("-")
}

/// Whether Windows keeps a name for a device, or a project for its own file.
fn is_reserved(word: &str) -> bool {
    let port = word.strip_prefix("com").or(word.strip_prefix("lpt"));
    matches!(word, "con" | "prn" | "aux" | "nul" | "project")
        || port
            .is_some_and(|digit| digit.chars().count() == 1 && digit.chars().all(char::is_numeric))
}
