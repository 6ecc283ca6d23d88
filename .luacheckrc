std = "lua54"
exclude_files = { "target" }

-- The host's own Lua is there to replace parts of the standard library.
files["src/script"] = {
  globals = {
    "collectgarbage", "coroutine", "dofile", "load", "loadfile", "next", "pairs", "pcall", "print", "require",
    "setmetatable", "string", "table", "tostring", "warn", "xpcall",
  },
}

-- Signatures with no bodies, and one line for each field.
files["scripts/lib/types.lua"] = { unused = false, unused_args = false, max_line_length = false }
