-- The wrk script of `./benchmark load`.
-- Arguments: method, body, Authorization header, and who sends: one address, "regulars" or "strangers".
-- Addresses are header text in reserved ranges; every request goes to the URL given to wrk.

local REGULARS = 250
local prepared = {}
local sent = 0

local function from(address)
  wrk.headers["X-Forwarded-For"] = address
  return wrk.format()
end

function init(args)
  wrk.method = args[1]
  wrk.body = args[2] ~= "" and args[2] or nil
  wrk.headers["Authorization"] = args[3]
  if args[4] == "regulars" then
    for i = 1, REGULARS do
      prepared[i] = from("198.51.100." .. i)
    end
  elseif args[4] ~= "strangers" then
    prepared[1] = from(args[4])
  end
end

function request()
  sent = sent + 1
  if #prepared > 0 then
    return prepared[sent % #prepared + 1]
  end
  return from(string.format("240.%d.%d.%d", math.floor(sent / 65536) % 256, math.floor(sent / 256) % 256, sent % 256))
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format("totals %d %d %d %d %d\n", summary.requests, summary.duration, errors.status,
    errors.connect + errors.read + errors.write + errors.timeout, latency:percentile(99.9)))
end
