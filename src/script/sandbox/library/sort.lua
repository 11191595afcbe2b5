-- The body of `table.sort`: a merge sort, which keeps equal items in their order.
-- Games depend on which pairs it compares, and in what order.

---@alias SortOrder fun(a: any, b: any): any

---@type fun(from: table, first: integer, last: integer, at: integer, to: table)
local move = ...

---Merges into `spare` first, so that an error in `before` costs the list no item.
---@param list any[]
---@param first integer
---@param last integer
---@param before SortOrder
---@param spare any[]
local function sort(list, first, last, before, spare)
  if first >= last then
    return
  end
  local middle = (first + last) // 2
  sort(list, first, middle, before, spare)
  sort(list, middle + 1, last, before, spare)

  local left, right = first, middle + 1
  local merged = 0
  while left <= middle and right <= last do
    merged = merged + 1
    local a, b = list[left], list[right]
    if before(b, a) then
      spare[merged] = b
      right = right + 1
    else
      spare[merged] = a
      left = left + 1
    end
  end
  -- What remains of the left half goes last. What remains of the right is there already.
  move(list, left, middle, first + merged, list)
  move(spare, 1, merged, first, list)
end

---@param list any[]
---@param before SortOrder
---@param length integer
return function(list, before, length)
  sort(list, 1, length, before, {})
end
