//! The web page that plays districts, and links into it.

use std::path::Path;
use std::sync::Arc;

use super::text;
use crate::format::extension;
use crate::play::Stage;

/// `player/build.sh` makes this.
const PLAYER: &str = include_str!("../../assets/player.html");
/// The most characters that a chat message is sure to take.
const MAX_LINK: usize = 2000;

/// Why there is no link to a district.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the page's address must start with https:// or http:// and hold no space")]
    BadAddress,
    #[error(
        "the link would be {0} characters long, and a chat takes {MAX_LINK}; export a page instead"
    )]
    TooLong(usize),
}

/// Whether a file of this name is a web page.
pub fn is_page(path: &Path) -> bool {
    extension(path) == "html"
}

/// A page for any static host, which plays some districts in order.
pub fn page(stages: &[Arc<Stage>]) -> String {
    fill(&encode(stages), None)
}

/// A link that plays a district on the page at `address`.
pub fn link(address: &str, stage: &Arc<Stage>) -> Result<String, LinkError> {
    let address = address.trim().split('#').next().unwrap_or_default();
    let is_on_the_web = address.split_once("://").is_some_and(|(scheme, rest)| {
        matches!(&*scheme.to_lowercase(), "http" | "https") && !rest.is_empty()
    });
    if !is_on_the_web || address.contains(char::is_whitespace) {
        return Err(LinkError::BadAddress);
    }
    let link = format!("{address}#{}", encode(std::slice::from_ref(stage)));
    match link.chars().count() {
        ..=MAX_LINK => Ok(link),
        length => Err(LinkError::TooLong(length)),
    }
}

/// Districts as the page reads them. It is all base64, so no name can be taken for markup.
pub(super) fn encode(stages: &[Arc<Stage>]) -> String {
    text::encode(&Stage::pack_all(stages))
}

/// The page, with its districts. One that has their `version` asks its server for later ones.
pub(super) fn fill(districts: &str, version: Option<u64>) -> String {
    let version = version.map(|it| it.to_string()).unwrap_or_default();
    PLAYER
        .replacen("{{version}}", &version, 1)
        .replacen("{{districts}}", districts, 1)
}
