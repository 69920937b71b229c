use std::path::{Path, PathBuf};
type R = Result<(), Box<dyn std::error::Error>>;
pub fn edit(_: Option<PathBuf>) -> R {
    Err("no window yet".into())
}
pub fn play(_: Option<PathBuf>, _: Option<PathBuf>) -> R {
    Err("no window yet".into())
}
pub fn blocks(_: &Path) -> R {
    Err("no window yet".into())
}
