//! Writes the program's icon to standard output, as a PNG. `packaging/README.md` says what is made from it.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    io::stdout().write_all(&burrow::render::icon(512).png())
}
