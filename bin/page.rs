//! Shows one recording in a browser, with its notes.

use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use botliga_web::{RecordingStore, Site};

use crate::exit::tell;

/// Writes the page's address to `output`, and serves it until the program is asked to stop.
pub fn serve_replay(file: &Path, turn: Option<u64>, mut output: impl Write) -> anyhow::Result<()> {
    crate::block_on(async {
        let stop = crate::signals::stop_request()?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let turn = turn.map_or(String::new(), |turn| format!("&turn={turn}"));
        let page = format!("http://{}/#replay=match{turn}", listener.local_addr()?);
        let recording_store = Some(RecordingStore::file(file.to_owned()));
        botliga_web::serve(listener, Site { recording_store, ..Site::default() })?;
        writeln!(output, "{page}")?;
        tell("Ctrl-C stops serving the replay");
        if io::stdout().is_terminal()
            && let Err(cause) = open::that_detached(&page)
        {
            tell(format_args!("cannot start a browser ({cause}); open the address above in one"));
        }
        stop.await;
        Ok(())
    })
}
