; Builds every pillar from the light stack, then sleeps.
*next
  if !find(PILLAR) then end
  if units == 0 then goto *fetch
*to_pillar
  go
  if go_result == GO_MOVED then goto *to_pillar
  if go_result == GO_ARRIVED then put
  goto *next

*fetch
  if !find(LIGHT) then end
*to_stack
  go
  if go_result == GO_MOVED then goto *to_stack
  if go_result == GO_FAILED then goto *next
*take
  get
  if units < 8 && material(FRONT) == LIGHT then goto *take
  goto *next
