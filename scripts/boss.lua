-- The boss screen: a package installation that never ends, in the terminal's own colours.

local STEMS = { "ssl", "xml2", "sqlite3", "pq5", "curl4", "yaml", "zstd1", "event", "grpc", "icu", "ldap", "krb5" }
local FORMS = { "lib%s", "lib%s-dev", "python3-%s", "%s-utils", "lib%s-common", "golang-%s-dev", "%s-doc" }
local KEPT_LINES = 300

---@class Package
---@field name string
---@field version string

---@return Package[]
local function make_packages()
  local packages = {}
  for index = 1, math.random(30, 60) do
    packages[index] = {
      name = FORMS[math.random(#FORMS)]:format(STEMS[math.random(#STEMS)]),
      version = ("%d.%d.%d-%d"):format(math.random(1, 9), math.random(0, 24), math.random(0, 14), math.random(1, 5)),
    }
  end
  return packages
end

---Returns a function that adds a line and waits. The first screenful is there at once.
---@param screen Screen
---@return fun(line: string, seconds: number)
local function console(screen)
  local lines = {}
  return function(line, seconds)
    lines[#lines + 1] = line
    if #lines > KEPT_LINES then
      table.remove(lines, 1)
    end
    if #lines >= math.min(screen.height, KEPT_LINES) then
      screen:clear()
      for row = 1, math.min(screen.height - 1, #lines) do
        screen:text(1, screen.height - row, lines[#lines + 1 - row], "terminal")
      end
      screen:wait(seconds * (0.2 + 2 * math.random() ^ 3))
    end
  end
end

---@param say fun(line: string, seconds: number)
---@param packages Package[]
local function install(say, packages)
  say("Reading package lists... Done", 0.6)
  say("Building dependency tree... Done", 0.4)
  say(("0 upgraded, %d newly installed, 0 to remove and 3 not upgraded."):format(#packages), 0.8)
  for index, item in ipairs(packages) do
    say(("Get:%d stable/main amd64 %s %s [%d kB]"):format(index, item.name, item.version, math.random(12, 990)), 0.25)
  end
  say(("Fetched %d MB in %ds"):format(math.random(20, 90), math.random(8, 30)), 1.5)
  for _, item in ipairs(packages) do
    say(("Selecting previously unselected package %s."):format(item.name), 0.1)
    say(("Preparing to unpack .../%s_%s_amd64.deb ..."):format(item.name, item.version), 0.15)
    say(("Unpacking %s (%s) ..."):format(item.name, item.version), 0.7)
  end
  for _, item in ipairs(packages) do
    say(("Setting up %s (%s) ..."):format(item.name, item.version), 0.5)
  end
  say("Processing triggers for man-db ...", 3)
end

---@type Scene
return {
  name = "Package installation",

  run = function(screen)
    screen:title("sudo apt-get dist-upgrade")
    local say = console(screen)
    while true do
      install(say, make_packages())
    end
  end,
}
