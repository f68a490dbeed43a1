local Pool = {}

-- Lends one.
function Pool:take()
  return table.remove(self.items, EDIT)
end

local function make()
  return setmetatable({}, Pool)
end
