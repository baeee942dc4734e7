-- Sends the request that load.mjs wrote, and counts every answer that is not the expected one.
local threads = {}
wrong = 0

local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

function setup(thread) table.insert(threads, thread) end

function init(arguments)
  local message, sent = read(arguments[1]), tonumber(arguments[3])
  expected = read(arguments[2])
  if message:find("ADDRESS", 1, true) then
    request = function()
      sent = (sent + 1) % 100000
      return (message:gsub("ADDRESS", string.format("10.%d.%d.%d", sent / 65536, sent / 256 % 256, sent % 256)))
    end
  else
    request = function() return message end
  end
end

function response(_, _, body)
  if body ~= expected then wrong = wrong + 1 end
end

function done(summary)
  local errors = summary.errors
  local failed = threads[1]:get("wrong") + errors.connect + errors.read + errors.write + errors.timeout
  io.write(string.format('\n{"requests":%d,"failed":%d}\n', summary.requests, failed))
end
