//! Takes three.js and the Ace editor from npm into the build's output folder. Without npm the page
//! has no 3D, and its editor is a plain text area.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

struct Package {
    name: &'static str,
    version: &'static str,
    /// Each file in the package, and the path that the page asks for.
    files: Vec<(String, String)>,
    /// What the page lacks without it.
    loss: &'static str,
}

fn three() -> Package {
    let files = [("three.module.min.js", "three.js"), ("three.core.min.js", "three.core.min.js")];
    let files = files.map(|(file, name)| (format!("build/{file}"), format!("js/3d/{name}")));
    Package { name: "three", version: "0.180.0", files: files.into(), loss: "no 3D view" }
}

fn ace() -> Package {
    let modes =
        ["python", "javascript", "java", "c_cpp", "rust"].map(|mode| format!("mode-{mode}"));
    let scripts = ["ace", "ext-searchbox"].map(String::from).into_iter().chain(modes);
    let mut files: Vec<(String, String)> = scripts
        .map(|name| (format!("src-min-noconflict/{name}.js"), format!("ace/{name}.js")))
        .collect();
    files.extend([
        ("LICENSE".into(), "ace/LICENSE.txt".into()),
        ("css/ace.css".into(), "ace/ace.css".into()),
        // The search box's close button.
        ("css/main-26.png".into(), "ace/main-26.png".into()),
    ]);
    Package {
        name: "ace-builds",
        version: "1.45.2",
        files,
        loss: "a plain text area for an editor",
    }
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=static");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("no OUT_DIR"))?);
    let mut entries = String::new();
    for package in [three(), ace()] {
        match package.fetch(&out) {
            Ok(folder) => entries.extend(package.files.iter().map(|(file, path)| {
                format!("({path:?}, include_bytes!({:?})),\n", folder.join(file))
            })),
            Err(cause) => {
                let Package { name, loss, .. } = package;
                println!("cargo::warning=the page will have {loss}: npm gave no {name}: {cause}");
                // Installing npm usually changes the PATH, and is worth another try.
                println!("cargo::rerun-if-env-changed=PATH");
            }
        }
    }
    fs::write(out.join("from_npm.rs"), format!("&[\n{entries}]"))
}

impl Package {
    /// Returns the package's folder.
    fn fetch(&self, out: &Path) -> io::Result<PathBuf> {
        let release = format!("{}@{}", self.name, self.version);
        let prefix = out.join(&release);
        let folder = prefix.join("node_modules").join(self.name);
        let is_whole = || self.files.iter().all(|(file, _)| folder.join(file).exists());
        if !is_whole() {
            fs::create_dir_all(&prefix)?;
            let outcome = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
                .args(["install", &release, "--ignore-scripts", "--no-audit", "--no-fund"])
                .args(["--fetch-retries=0", "--fetch-timeout=60000", "--prefix"])
                .arg(&prefix)
                .output()?;
            if !is_whole() {
                return Err(io::Error::other(format!("it ended with {}", outcome.status)));
            }
        }
        Ok(folder)
    }
}
