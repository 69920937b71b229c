//! The commands that turn one file into another.

use std::io::Write;
use std::path::Path;

use super::{Outcome, Status, print_error, print_json};
use crate::analysis::Progress;
use crate::blocks::{self, Playfield};
use crate::editor::{Export, write_district};
use crate::format::maze::Placement;
use crate::format::{
    self, Contents, Diagnostic, FileError, GlyphMap, Project, Storage, disk, extension,
};
use crate::music;
use crate::render::Rasterizer;

/// Writes an output, if its name has the extension `kind`. Any other is most likely a slip that
/// would overwrite a district.
pub fn write_as(kind: &str, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if extension(path) != kind {
        return Err(
            Diagnostic::new(format!("the output's name must end in .{kind}")).in_file(path),
        );
    }
    Storage::default().write(path, bytes)
}

/// `burrow convert`.
pub fn convert(
    input: &Path,
    output: &Path,
    legend: Option<&Path>,
    placement: Option<Placement>,
) -> Outcome {
    let is_copy = [input, output].map(extension) == ["ron"; 2] && !output.exists();
    // A file that is brought into a project is read by that project's rules.
    let project = Project::of_files([input, output])?;
    let map = legend
        .map(|path| GlyphMap::load(path, &project.book.legend))
        .transpose()?;
    let (districts, remarks) = Contents::of_file(input, &project, map.as_ref())?
        .resolve(&project, placement)
        .map_err(|error| error.in_file(input))?;
    let district = format::only(districts, input)?;
    let model = if is_copy { input } else { output };
    write_district(
        &Storage::default(),
        output,
        &district,
        &project,
        map.as_ref(),
        model,
    )?;
    for remark in remarks {
        print_error(remark.in_file(input));
    }
    Ok(Status::Fine)
}

/// `burrow export`.
pub fn export(folder: &Path, out: &mut impl Write) -> Outcome {
    let export = Export::project(&Storage::default(), folder, |_| None)?;
    for path in &export.files {
        writeln!(out, "{}", path.display())?;
    }
    for path in export.needing_timing() {
        let path = path.display();
        print_error(format_args!(
            "{path} needs the game to read its hazard timing"
        ));
    }
    for path in &export.left_over {
        let path = path.display();
        print_error(format_args!(
            "{path} is not from this export; remove it if its district was renamed"
        ));
    }
    let failing = export.failing(&Progress::default());
    for path in &failing {
        let path = path.display();
        print_error(format_args!(
            "{path} was exported with errors or no win found; run `burrow check` on it"
        ));
    }
    Ok(Status::unless(failing.is_empty()))
}

/// `burrow render`.
pub fn render(input: &Path, output: &Path, tile: u32) -> Outcome {
    let (district, project) = format::open(input)?;
    write_as(
        "png",
        output,
        &Rasterizer::new(&project.book.legend, tile).png(&district),
    )?;
    Ok(Status::Fine)
}

/// `burrow music`.
pub fn music(file: &Path, output: &Path) -> Outcome {
    write_as("wav", output, &music::wav(format::open(file)?.0.music)?)?;
    Ok(Status::Fine)
}

/// `burrow blocks`, with no window.
pub fn blocks(file: &Path, png: Option<&Path>, json: bool, out: &mut impl Write) -> Outcome {
    const LONGEST_SIDE: usize = 2400;
    let field = Playfield::parse(&disk::read(file)?.text);
    if let Some(png) = png {
        let cell = (LONGEST_SIDE / (field.width.max(field.height) + 2)).clamp(2, 24);
        write_as("png", png, &blocks::picture(&field, cell as u32).png())?;
    }
    if json {
        print_json(&field, out)?;
    }
    for problem in &field.problems {
        print_error(format_args!(
            "{}:{}:{}: {}",
            file.display(),
            problem.line,
            problem.column,
            problem.message
        ));
    }
    Ok(Status::unless(field.problems.is_empty()))
}
