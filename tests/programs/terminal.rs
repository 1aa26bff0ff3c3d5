//! A program in a pseudo-terminal of 80x24.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::folder::{Folder, SET_BY_CARGO, eventually, program, send_signal};

pub const ESC: &str = "\x1b";
pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";

/// `button` is 0 left, 2 right, 32 a drag, 64 the wheel up. Columns and rows count from 1.
pub fn mouse(button: u8, column: u32, row: u32) -> String {
    format!("\x1b[<{button};{column};{row}M")
}

pub fn click(button: u8, column: u32, row: u32) -> String {
    mouse(button, column, row) + &mouse(button, column, row).replace('M', "m")
}

pub fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    parser: Arc<Mutex<vt100::Parser>>,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

pub fn command(folder: &Folder, line: &str) -> CommandBuilder {
    let mut words = line.split(' ');
    let mut command = CommandBuilder::new(program(words.next().unwrap()));
    command.args(words);
    command.cwd(folder.path(""));
    command.env_remove("NO_COLOR");
    command.env_remove(SET_BY_CARGO);
    command.env("TERM", "xterm-256color");
    command
}

/// Runs `script` in a shell, where `$0` is the program `name`.
pub fn shell(folder: &Folder, name: &str, script: &str) -> CommandBuilder {
    let mut command = command(folder, name);
    *command.get_argv_mut() = ["sh", "-c", script, program(name)].map(Into::into).into();
    command
}

impl Terminal {
    /// Starts the program and waits for its first screen.
    pub fn open(folder: &Folder, line: &str, first_text: &str) -> Self {
        Self::spawn(command(folder, line), first_text)
    }

    pub fn spawn(command: CommandBuilder, first_text: &str) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = Arc::new(Mutex::new(vt100::Parser::new(
            24.try_into().unwrap(),
            80.try_into().unwrap(),
            0,
        )));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), parser.clone());
        std::thread::spawn(move || {
            let (mut buffer, mut unread) = ([0; 1 << 14], Vec::new());
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                // The parser can lose the character after one that two reads have split.
                unread.extend(&buffer[..length]);
                let whole = match str::from_utf8(&unread) {
                    Err(error) if error.error_len().is_none() => error.valid_up_to(),
                    _ => unread.len(),
                };
                shared.lock().unwrap().process(unread.drain(..whole).as_slice());
            }
        });
        let terminal = Self {
            child,
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            parser,
        };
        terminal.expect(first_text);
        terminal
    }

    pub fn screen(&self) -> vt100::Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    pub fn expect(&self, text: &str) {
        assert!(
            eventually(|| self.screen().contents().contains(text)),
            "no {text:?} in\n{}",
            self.screen().contents()
        );
    }

    pub fn send(&mut self, keys: &str) {
        assert!(self.try_send(keys));
    }

    pub fn try_send(&mut self, keys: &str) -> bool {
        self.keyboard.write_all(keys.as_bytes()).is_ok()
    }

    pub fn press(&mut self, keys: &str, then_text: &str) {
        self.send(keys);
        self.expect(then_text);
    }

    /// Presses Esc, and waits for the dialog that shows `text` to go.
    pub fn close(&mut self, text: &str) {
        // Without the text there is no wait, and the next keys could be read as one with the Esc.
        self.expect(text);
        self.send(ESC);
        assert!(eventually(|| !self.screen().contents().contains(text)));
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        self.master.resize(size(columns, rows)).unwrap();
    }

    pub fn signal(&self, signal: i32) {
        send_signal(self.child.process_id().unwrap(), signal);
    }

    pub fn has_exited(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Whether the terminal echoes keys and edits lines, as it does for a shell script.
    pub fn is_cooked(&self) -> bool {
        let flags = self.master.get_termios().unwrap().local_flags.bits();
        flags & libc::ECHO != 0 && flags & libc::ICANON != 0
    }

    pub fn foreground_job(&self) -> u32 {
        self.master.process_group_leader().unwrap() as u32
    }

    pub fn status(&mut self) -> u32 {
        assert!(eventually(|| self.has_exited()), "{}", self.screen().contents());
        self.child.wait().unwrap().exit_code()
    }

    pub fn assert_exits(&mut self, status: u32) {
        assert_eq!(self.status(), status, "{}", self.screen().contents());
        self.assert_restored();
    }

    pub fn assert_restored(&self) {
        let restored = |screen: vt100::Screen| {
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && !screen.bracketed_paste()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        };
        assert!(eventually(|| restored(self.screen())));
    }

    pub fn leave(&mut self) {
        self.send(ESC);
        self.assert_exits(0);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(9);
        }
    }
}
