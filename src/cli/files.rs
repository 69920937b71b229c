//! The commands that turn one file into another.

use std::io::Write;
use std::path::Path;

use rayon::prelude::*;

use super::{Outcome, Status, districts_at, print_error, print_json};
use crate::blocks::{self, Playfield};
use crate::format::{self, Diagnostic, FileError, Format, GlyphMap, Project, disk, extension};
use crate::music;
use crate::render::Rasterizer;

/// An output of the wrong kind is most likely a slip that would overwrite a district.
pub fn write_as(kind: &str, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if extension(path) != kind {
        return Err(
            Diagnostic::new(format!("the output's name must end in .{kind}")).in_file(path),
        );
    }
    disk::write(path, bytes)
}

pub fn convert(input: &Path, output: &Path, legend: Option<&Path>) -> Outcome {
    let is_copy = [Format::of(output)?, Format::of(input)?] == [Format::Ron; 2] && !output.exists();
    // A file that is brought into a project is read by that project's rules.
    let project = Project::of_files([input, output])?;
    let map = legend
        .map(|path| GlyphMap::load(path, &project.book.legend))
        .transpose()?;
    let district = format::read(input, &project, map.as_ref())?;
    if is_copy {
        format::ron::save(
            output,
            &district,
            &project.book.legend,
            Some(&disk::read(input)?),
        )?;
    } else {
        format::write(output, &district, &project, map.as_ref())?;
    }
    Ok(Status::Fine)
}

pub fn export(folder: &Path, out: &mut impl Write) -> Outcome {
    if folder.is_file() {
        return Err(
            Diagnostic::new("is a file; export takes a project's folder")
                .in_file(folder)
                .into(),
        );
    }
    format::district_files(folder)?;
    let (project, files) = (Project::load(folder)?, districts_at(folder)?);
    let read: Vec<_> = files
        .par_iter()
        .map(|path| format::read(path, &project, None))
        .collect();
    let districts: Vec<_> = read.into_iter().collect::<Result<_, _>>()?;
    let named: Vec<_> = files.iter().map(AsRef::as_ref).zip(&districts).collect();
    for path in format::export(folder, &project, &named)? {
        writeln!(out, "{}", path.display())?;
    }
    let faulty: Vec<_> = named
        .par_iter()
        .filter(|(_, district)| project.finds_errors_in(district))
        .collect();
    faulty.iter().for_each(|(path, _)| {
        print_error(format_args!(
            "{} was exported with errors; run `burrow check` on it",
            path.display()
        ))
    });
    Ok(Status::unless(faulty.is_empty()))
}

pub fn render(input: &Path, output: &Path, tile: u32) -> Outcome {
    let (district, project) = format::open(input)?;
    write_as(
        "png",
        output,
        &Rasterizer::new(&project.book.legend, tile)
            .district(&district)
            .png(),
    )?;
    Ok(Status::Fine)
}

pub fn music(file: &Path, output: &Path) -> Outcome {
    write_as("wav", output, &music::wav(format::open(file)?.0.music)?)?;
    Ok(Status::Fine)
}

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
