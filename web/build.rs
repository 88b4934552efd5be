//! Takes three.js from npm into the build's output folder. Without npm the page has no 3D.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const PACKAGE: &str = "three@0.180.0";
/// Each file in the package, and the name that the page asks for.
const FILES: [(&str, &str); 2] =
    [("three.module.min.js", "three.js"), ("three.core.min.js", "three.core.min.js")];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=static");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("no OUT_DIR"))?);
    if let Err(cause) = fetch(&out) {
        println!(
            "cargo::warning=the browser will have no 3D view, since npm gave no {PACKAGE}: {cause}"
        );
        // Installing npm usually changes the PATH, and is worth another try.
        println!("cargo::rerun-if-env-changed=PATH");
        for (_, name) in FILES {
            fs::write(out.join(name), "")?;
        }
    }
    Ok(())
}

fn fetch(out: &Path) -> io::Result<()> {
    let prefix = out.join(PACKAGE);
    let built = prefix.join("node_modules/three/build");
    if !FILES.iter().all(|(file, _)| built.join(file).exists()) {
        fs::create_dir_all(&prefix)?;
        let outcome = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
            .args(["install", PACKAGE, "--ignore-scripts", "--no-audit", "--no-fund"])
            .args(["--fetch-retries=0", "--fetch-timeout=60000", "--prefix"])
            .arg(&prefix)
            .output()?;
        if !outcome.status.success() {
            return Err(io::Error::other(format!("it ended with {}", outcome.status)));
        }
    }
    FILES.iter().try_for_each(|(file, name)| fs::copy(built.join(file), out.join(name)).map(drop))
}
