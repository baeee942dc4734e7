-- Counts one call by the rule of the memory store (GCRA), on the server's clock.
-- KEYS[1] holds the time at which the budget is full again, and expires then.
-- ARGV: the time in which one call refills, and the number of calls. Times are microseconds.
-- Returns 0 if the call is allowed, and otherwise how long to wait.
local refill, calls = tonumber(ARGV[1]), tonumber(ARGV[2])
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]

local full_at = math.max(tonumber(redis.call('GET', KEYS[1]) or 0), now) + refill
local wait = full_at - now - refill * calls
if wait > 0 then
  return wait
end
-- Lua would print numbers of this size with an exponent.
local lifetime = string.format('%.0f', math.ceil((full_at - now) / 1000))
redis.call('SET', KEYS[1], string.format('%.0f', full_at), 'PX', lifetime)
return 0
