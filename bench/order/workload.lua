-- Drives many of Lua's calls through pointers, for `trace`.
local source = [[
  local n <const>, t = 3, {1, 2.5, "x", [4] = true, k = {...}}
  for i = 1, n do if i % 2 == 0 and not t[i] or i >= 7 then goto done end end
  ::done:: while n < 0 do break end repeat local z = ~n << 1 | 2 & #t until z
  local function f(a, ...) return a .. "\u{48}\x41\65", -n // 2 ^ 2, ... end
  return f(t[3])
]]
local chunk = assert(load(source))
assert(load(string.dump(chunk), "dumped", "b"))(1, 2)
local pieces = {"return ", "1"}
load(function() return table.remove(pieces, 1) end)()
load("x = = 1")

local wrapped = coroutine.wrap(function()
  pcall(function() coroutine.yield(1) error("late") end)
  local guard <close> = setmetatable({}, {__close = function() coroutine.yield(2) end})
  for _ in pairs(setmetatable({}, {__pairs = function() coroutine.yield() return next, {} end})) do end
end)
for _ = 1, 4 do wrapped() end

debug.sethook(function() debug.getinfo(2, "nSlutfrL") end, "crl", 10)
xpcall(function() return nil + 1 end, debug.traceback)
debug.sethook()

for _, mode in ipairs {"generational", "incremental"} do
  collectgarbage(mode)
  local weak = setmetatable({}, {__mode = "k"})
  for i = 1, 20000 do weak[setmetatable({}, {__gc = function() end})] = ("x"):rep(i % 2000) end
end
warn("@on") warn("@off") warn("in ", "parts")

local name = os.tmpname()
assert(io.open(name, "w")):write("return 1\n", 2.5):close()
for _ in io.lines(name, "L", "n") do end
loadfile(name) os.remove(name)
io.popen("true"):close() io.stdout:close()
pcall(require, "absent.module")
for _ in ("a b"):gmatch("%f[%w](%w+)()") do end
for _ in utf8.codes("aé") do end
string.unpack("<i4zd", string.pack("<i4zd", 1, "s", 2))
print(("%q %5.2f %a %p"):format("s\n", 1, 2, print), ("(x)"):gsub("%b()", string.upper), "1" + 2)
local numbers = {}
for i = 1, 500 do numbers[i] = math.random(1000) end
table.sort(numbers, function(a, b) return a > b end)

-- Every harmless library function, with arguments that suit some and make the rest fail.
for _, library in ipairs {string, table, math, utf8, coroutine} do
  for _, call in pairs(library) do
    for _, arguments in ipairs {{}, {2, 1}, {"ab", 1}, {"ab", "b", "c"}, {{1, 2}, 1}, {print}} do
      pcall(call, table.unpack(arguments))
    end
  end
end
