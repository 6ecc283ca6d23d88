//! `moonfall new`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::{Done, cannot, wrong_call};
use super::rules::{self, WithArguments, quoted};
use crate::report::Report;
use crate::script::{Console, Script, Source, builtin_files};
use crate::store::Folders;
use crate::text::printable;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to make the mod in
    folder: PathBuf,
    /// The rules to build on. A mod that is not installed is copied, since `require` cannot reach it [default: classic]
    #[arg(long, value_name = "RULES")]
    from: Option<PathBuf>,
    /// Copy those rules' own files, to edit, instead of requiring them
    #[arg(long)]
    copy: bool,
    /// Start from blank rules, for a game of another kind
    #[arg(long, conflicts_with_all = ["from", "copy", "with"])]
    blank: bool,
    #[command(flatten)]
    with: WithArguments,
}

pub fn new(arguments: &Arguments) -> Done {
    let folder = &arguments.folder;
    let mut files = own_files(arguments)?;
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

fn own_files(arguments: &Arguments) -> Done<Vec<(PathBuf, Vec<u8>)>> {
    let name = lua_escaped(&arguments.folder.file_name().unwrap_or("My game".as_ref()).to_string_lossy());
    let from_template = |text: String| vec![("init.lua".into(), text.into_bytes())];
    if arguments.blank {
        return Ok(from_template(include_str!("template/blank.lua").replace("NAME", &name)));
    }
    let parent = arguments.with.on_top_of(rules::find_or_default(arguments.from.as_deref())?)?;
    let script = Script::from_source(&parent, 0, &Console::default()).script?;
    let parts = parent.parts();
    if !arguments.copy && parts.iter().all(can_be_required) {
        let names = Vec::from_iter(parts.iter().map(|part| format!("\"{}\"", lua_escaped(part.name()))));
        let require = match &names[..] {
            [only] => format!("require {only}"),
            _ => format!("require({})", names.join("):with(")),
        };
        // The longer template scores lines and adds a shape, which suits only some games.
        let is_usual = parent.is_builtin()
            && parts.len() == 1
            && script.has_rule("score")
            && !script.has_rule("clear")
            && !script.has_rule("resolve");
        let template =
            if is_usual { include_str!("template/init.lua") } else { include_str!("template/child.lua") };
        let (start, rest) = template.split_once("require \"PARENT\"").expect("each template has a parent");
        return Ok(from_template(format!("{start}{require}{}", rest.replace("NAME", &name))));
    }
    if parts.len() > 1 {
        return Err(wrong_call(
            "a combination cannot be copied".to_owned(),
            "use built-in or installed rules, without --copy",
        ));
    }
    Ok(script.scripts().own_files().into_iter().map(|(path, text)| (path.into(), text.to_vec())).collect())
}

/// Whether `require` finds these very rules by their name.
fn can_be_required(source: &Source) -> bool {
    let name = source.name();
    let installed = || Source::installed(name, &Folders::of_user()?.mods());
    let found = Source::builtin(name).or_else(installed);
    !name.contains(['.', ':', '<']) && found.is_some_and(|found| found.address() == source.address())
}

fn lua_escaped(text: &str) -> String {
    printable(text).replace('\\', r"\\").replace('"', "\\\"")
}
