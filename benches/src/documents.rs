//! Our reading of a folder of documents, against Poppler's and LibreOffice's.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use throughline_context::Attachment;
use throughline_interchange::read_attachment_file;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::Outcome;
use crate::bench::{milliseconds_since, report_ratio};

const LEAST_SHARE: f64 = 0.95;
/// Files that may fall short, if they name what they left out.
const MOST_NAMED: usize = 3;
const TIMED_RUNS: usize = 5;

pub fn run(folder: &Path) -> Outcome {
    let (mut met, mut named, mut missed) = (0, 0, 0);
    let (mut our_time, mut poppler_time) = (0.0, 0.0);
    for path in files_in(folder)? {
        let name = path.strip_prefix(folder)?.display();
        let Some(theirs) = reference_text(&path)? else {
            println!("    -  {name}: neither Poppler nor LibreOffice reads it");
            continue;
        };
        let file = match read_attachment_file(&path) {
            Ok((file, _)) => file,
            Err(error) => {
                println!("0.000  {name}: {error}");
                missed += 1;
                continue;
            }
        };
        let (share, lacking) = compare(&without_marks(&file), &theirs);
        let left_out: Vec<String> = file.left_out.iter().map(ToString::to_string).collect();
        println!("{share:.3}  {name}  {}", left_out.join(" "));
        if share >= LEAST_SHARE {
            met += 1;
        } else {
            println!("       lacks: {}", lacking[..lacking.len().min(20)].join(" "));
            *if left_out.is_empty() { &mut missed } else { &mut named } += 1;
        }
        if kind_of(&path) == "pdf" {
            our_time += median_time(|| read_attachment_file(&path));
            poppler_time += median_time(|| poppler_text(&path));
        }
    }
    let verdict = if missed == 0 && named <= MOST_NAMED { "met" } else { "MISSED" };
    println!(
        "{met} files give at least {LEAST_SHARE} of the words; {named} give less and name what they left out, \
         at most {MOST_NAMED}; {missed} give less and do not: {verdict}"
    );
    if poppler_time > 0.0 {
        report_ratio("Reading the PDFs", our_time, "pdftotext", poppler_time, 2.0);
    }
    Ok(())
}

fn files_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_in(&path)?);
        } else if path.extension().is_some() {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

fn kind_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn median_time<T>(work: impl Fn() -> T) -> f64 {
    let mut times = [(); TIMED_RUNS].map(|()| {
        let start = Instant::now();
        drop(work());
        milliseconds_since(start)
    });
    times.sort_by(f64::total_cmp);
    times[TIMED_RUNS / 2]
}

fn reference_text(path: &Path) -> Outcome<Option<String>> {
    const TEXT: &str = "txt:Text (encoded):UTF8";
    /// Commas, quotation marks, UTF-8, the values as they are shown, and every sheet.
    const SHEETS: &str = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1";
    match kind_of(path).as_str() {
        "pdf" => poppler_text(path),
        "docx" | "doc" | "odt" | "rtf" => libreoffice_text(path, TEXT),
        "xlsx" | "xls" | "ods" => libreoffice_text(path, SHEETS),
        "pptx" | "ppt" | "odp" => libreoffice_text(path, "pdf"),
        _ => Ok(None),
    }
}

fn poppler_text(path: &Path) -> Outcome<Option<String>> {
    let done =
        Command::new("pdftotext").args(["-enc", "UTF-8"]).arg(std::path::absolute(path)?).arg("-").output();
    let done = done.map_err(|error| format!("Poppler's pdftotext must be on PATH: {error}"))?;
    Ok(done.status.success().then(|| String::from_utf8_lossy(&done.stdout).into_owned()))
}

fn libreoffice_text(path: &Path, format: &str) -> Outcome<Option<String>> {
    // With a profile of its own, it does not hand the file to a LibreOffice that is open.
    let profile = std::env::current_exe()?.with_file_name("libreoffice-profile");
    let profile = reqwest::Url::from_file_path(profile).map_err(|()| "no place for a profile")?;
    let folder = tempfile::tempdir()?;
    Command::new("soffice")
        .arg(format!("-env:UserInstallation={profile}"))
        .args(["--headless", "--convert-to", format, "--outdir"])
        .args([folder.path(), &std::path::absolute(path)?])
        .output()
        .map_err(|error| format!("LibreOffice's soffice must be on PATH: {error}"))?;
    let mut texts = Vec::new();
    for made in files_in(folder.path())? {
        texts.extend(if format == "pdf" {
            poppler_text(&made)?
        } else {
            Some(std::fs::read_to_string(made)?)
        });
    }
    Ok((!texts.is_empty()).then(|| texts.join("\n")))
}

/// A page's mark must not pass for the number that is printed on it.
fn without_marks(file: &Attachment) -> String {
    let is_mark =
        |line: &str| ["[Page ", "[Slide "].iter().any(|mark| line.starts_with(mark)) && line.ends_with(']');
    file.text().unwrap_or_default().lines().filter(|line| !is_mark(line)).collect::<Vec<_>>().join("\n")
}

/// The share of their words that we have, each as often as they do, and the others.
fn compare(ours: &str, theirs: &str) -> (f64, Vec<String>) {
    let mut spare: HashMap<String, i64> = HashMap::new();
    for word in words(ours) {
        *spare.entry(word).or_default() += 1;
    }
    let mut lacking = words(theirs);
    let all = lacking.len();
    lacking.retain(|word| {
        let count = spare.entry(word.clone()).or_default();
        *count -= 1;
        *count < 0
    });
    (1.0 - lacking.len() as f64 / all.max(1) as f64, lacking)
}

/// Runs of letters and digits, and each ideograph. Poppler writes some Hebrew and Arabic backwards, so there a
/// word counts either way round.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in text.nfkc().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase) {
        match letter {
            '\u{3040}'..='\u{9FFF}' => spaced.extend([' ', letter, ' ']),
            _ => spaced.push(if letter.is_alphanumeric() { letter } else { ' ' }),
        }
    }
    let either_way = |word: &str| {
        let is_leftwards = word.contains(|letter| ('\u{590}'..='\u{6FF}').contains(&letter));
        if is_leftwards { word.to_owned().min(word.chars().rev().collect()) } else { word.to_owned() }
    };
    spaced.split_whitespace().map(either_way).collect()
}
