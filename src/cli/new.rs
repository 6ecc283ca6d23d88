//! `moonfall new`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::{Done, cannot};
use super::rules::{self, quoted};
use crate::report::Report;
use crate::script::{Console, Script, builtin_files};
use crate::text::printable;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to make the mod in
    folder: PathBuf,
    /// The rules to build on. Another mod is always copied, since `require` cannot reach it [default: classic]
    #[arg(long, value_name = "RULES")]
    from: Option<PathBuf>,
    /// Copy those rules' own files, to edit, instead of requiring them
    #[arg(long)]
    copy: bool,
}

pub fn new(arguments: &Arguments) -> Done {
    let folder = &arguments.folder;
    let parent = rules::find_or_default(arguments.from.as_deref())?;
    let mut files: Vec<(PathBuf, Vec<u8>)> = if arguments.copy || !parent.is_builtin() {
        let script = Script::from_source(&parent, 0, &Console::default()).script?;
        script.scripts().own_files().into_iter().map(|(path, text)| (path.into(), text.to_vec())).collect()
    } else {
        let name = lua_escaped(&folder.file_name().unwrap_or("My game".as_ref()).to_string_lossy());
        let text = include_str!("template/init.lua").replace("PARENT", parent.name()).replace("NAME", &name);
        vec![("init.lua".into(), text.into_bytes())]
    };
    // For lua-language-server: the types, and the built-ins to jump to and read.
    files.push((".luarc.json".into(), include_bytes!("template/luarc.json").into()));
    files.extend(
        builtin_files().into_iter().map(|(path, text)| (Path::new(".moonfall").join(path), text.to_vec())),
    );

    if let Some(taken) =
        files.iter().map(|(path, _)| folder.join(path)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Report::new(format!("{} is there already", taken.display()))
            .with_note("nothing was written; choose another folder")
            .into());
    }
    for (path, text) in files {
        let path = folder.join(path);
        let folder_made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        folder_made
            .and_then(|()| std::fs::File::create_new(&path)?.write_all(&text))
            .map_err(|error| cannot("write", &path, error))?;
    }
    // A bare name could be taken for a command, or for an option.
    let path = if folder.is_absolute() || folder.starts_with(".") {
        folder.clone()
    } else {
        Path::new(".").join(folder)
    };
    let command = format!("moonfall {}", quoted(&path.to_string_lossy()));
    let made = printable(&folder.join("init.lua").to_string_lossy());
    Ok(writeln!(
        io::stdout(),
        "Made {made}. Play it, and save the file while it runs:\n\n  {}",
        printable(&command)
    )?)
}

fn lua_escaped(text: &str) -> String {
    printable(text).replace('\\', r"\\").replace('"', "\\\"")
}
