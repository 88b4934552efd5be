//! Takes three.js, the Ace editor and Pyodide from npm, exactly as `npm/package-lock.json` names them.
//!
//! Without them the page has no 3D and no Python, and its editor is a plain text area.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const MANIFEST: &str = "package.json";
const LOCK_FILE: &str = "package-lock.json";
/// With this variable, the build does not call npm.
const WITHOUT_NPM: &str = "BOTLIGA_WITHOUT_NPM";
/// With this variable, a build that cannot get the libraries always fails.
const REQUIRE_TOOLS: &str = "REQUIRE_TEST_TOOLS";
/// Pyodide is large, so the program holds these files compressed, and sends them so.
const PYODIDE_FILES: [&str; 5] = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=npm");
    println!("cargo::rerun-if-changed=static");
    println!("cargo::rerun-if-env-changed={WITHOUT_NPM}");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("no OUT_DIR"))?);
    let mut entries = String::new();
    if env::var_os(WITHOUT_NPM).is_none() {
        match install(&out) {
            Ok(()) => entries.extend(embedded_files().iter().map(|(file, path)| {
                format!("({path:?}, include_bytes!({:?})),\n", out.join("node_modules").join(file))
            })),
            Err(cause) => report(&cause),
        }
    }
    fs::write(out.join("from_npm.rs"), format!("&[\n{entries}]"))
}

/// Each file in `node_modules`, and the path by which the page asks for it.
fn embedded_files() -> Vec<(String, String)> {
    let mut files = [
        ("three/build/three.module.min.js", "js/3d/three.js"),
        ("three/build/three.core.min.js", "js/3d/three.core.min.js"),
        ("ace-builds/LICENSE", "ace/LICENSE.txt"),
        ("ace-builds/css/ace.css", "ace/ace.css"),
        // The search box's close button.
        ("ace-builds/css/main-26.png", "ace/main-26.png"),
    ]
    .map(|(file, path)| (file.to_owned(), path.to_owned()))
    .to_vec();
    let modes =
        ["python", "javascript", "java", "c_cpp", "rust"].map(|mode| format!("mode-{mode}"));
    for name in
        ["ace", "ext-searchbox", "ext-language_tools"].map(String::from).into_iter().chain(modes)
    {
        files.push((format!("ace-builds/src-min-noconflict/{name}.js"), format!("ace/{name}.js")));
    }
    let compressed = PYODIDE_FILES.map(|name| format!("pyodide/{name}.gz"));
    files.extend(compressed.map(|path| (path.clone(), path)));
    files
}

/// Installs the locked packages in `out`, unless they are there. npm checks each one's hash.
fn install(out: &Path) -> io::Result<()> {
    let lock = fs::read(Path::new("npm").join(LOCK_FILE))?;
    let installed_lock = out.join("installed-lock.json");
    if fs::read(&installed_lock).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    for name in [MANIFEST, LOCK_FILE] {
        fs::write(out.join(name), fs::read(Path::new("npm").join(name))?)?;
    }
    run(Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--fetch-timeout=60000"])
        .args(["--fetch-retries=0", "--prefix"])
        .arg(out))?;
    let pyodide = PYODIDE_FILES.map(|name| out.join("node_modules/pyodide").join(name));
    run(Command::new("node").arg("npm/compress.mjs").args(pyodide))?;
    fs::write(installed_lock, lock)
}

fn run(command: &mut Command) -> io::Result<()> {
    let outcome = command.output()?;
    if !outcome.status.success() {
        let said = String::from_utf8_lossy(&outcome.stderr);
        return Err(io::Error::other(said.lines().take(3).collect::<Vec<_>>().join("; ")));
    }
    Ok(())
}

/// A release build fails when npm fails, so that a passing fault cannot change the product.
/// A computer with no npm at all still gets a server, with a warning.
fn report(cause: &io::Error) {
    let has_npm = cause.kind() != io::ErrorKind::NotFound;
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let problem = if has_npm { format!("npm failed ({cause})") } else { "there is no npm".into() };
    let loss = "a page with no 3D view, no Python and a plain text area for an editor";
    if env::var_os(REQUIRE_TOOLS).is_some() || (has_npm && is_release) {
        println!("cargo::error={problem}. Try again, or set {WITHOUT_NPM}=1 to build {loss}.");
    } else {
        println!("cargo::warning={problem}, so this builds {loss}");
    }
    // Installing npm usually changes the PATH, and is worth another try.
    println!("cargo::rerun-if-env-changed=PATH");
    println!("cargo::rerun-if-env-changed={REQUIRE_TOOLS}");
}
