-- The wrk script of `./benchmark load`.
-- Arguments: method, body, and a file of senders, who take turns. Each line has a client's address and, after a
-- space, its Authorization header, if any. Addresses are header text; every request goes to the URL given to wrk.

local prepared = {}
local sent = 0

function init(args)
  wrk.method = args[1]
  wrk.body = args[2] ~= "" and args[2] or nil
  for line in io.lines(args[3]) do
    local address, authorization = line:match("^(%S+) ?(.*)$")
    wrk.headers["X-Forwarded-For"] = address
    wrk.headers["Authorization"] = authorization ~= "" and authorization or nil
    prepared[#prepared + 1] = wrk.format()
  end
end

function request()
  sent = sent + 1
  return prepared[sent % #prepared + 1]
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format("totals %d %d %d %d %d\n", summary.requests, summary.duration, errors.status,
    errors.connect + errors.read + errors.write + errors.timeout, latency:percentile(99.9)))
end
