# libworld's ground as meshes and colliders, which follow a viewer and any edits.
extends Spatial

var _bridge := GDNative.new()
var _chunks := {}  # By the id of their item.
var _material := SpatialMaterial.new()


func _init(world_seed: int) -> void:
	var library := GDNativeLibrary.new()
	library.config_file.set_value("entry", "X11", "res://bridge.so")
	library.config_file.set_value("entry", "Server", "res://bridge.so")
	library.config_file = library.config_file
	_bridge.library = library
	if not _bridge.initialize():
		push_error("bridge.so is missing; examples/bindings/run builds it")
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_ask("ground_open", [world_seed])


func _exit_tree() -> void:
	if not _bridge.terminate():
		push_error("the bridge did not close")


# Takes in all that is ready. True once nothing is left to come.
func follow(eye: Vector3) -> bool:
	var answer: Array = _ask("ground_update", [eye.x, eye.y, eye.z])
	for change in answer.slice(1, -1) if answer.size() > 1 else []:
		if change.size() == 1:
			_chunks[change[0]].free()
			_chunks.erase(change[0])
		else:
			_chunks[change[0]] = _show(change[1], change.slice(2, 5))
	return answer[0] == 1


func dig(at: Vector3, radius: float) -> void:
	_ask("ground_dig", [at.x, at.y, at.z, radius])


# The library's own answer, which needs no collider.
func height_at(x: float, z: float) -> float:
	return _ask("ground_height", [x, z])[0].y


func chunk_count() -> int:
	return _chunks.size()


func _ask(function: String, numbers: Array) -> Array:
	return bytes2var(_bridge.call_native("standard_varcall", function, numbers))


func _show(origin: Vector3, parts: Array) -> StaticBody:
	var corners := PoolVector3Array()
	for index in parts[3]:
		corners.append(parts[0][index])
	var solid := CollisionShape.new()
	solid.shape = ConcavePolygonShape.new()
	solid.shape.set_faces(corners)
	var body := StaticBody.new()
	body.translation = origin
	# The server draws nothing, and complains of meshes that are freed.
	if OS.get_name() != "Server":
		body.add_child(_look_of(parts))
	body.add_child(solid)
	add_child(body)
	return body


func _look_of(parts: Array) -> MeshInstance:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = parts[0]
	arrays[Mesh.ARRAY_NORMAL] = parts[1]
	arrays[Mesh.ARRAY_COLOR] = parts[2]
	arrays[Mesh.ARRAY_INDEX] = parts[3]
	var look := MeshInstance.new()
	look.mesh = ArrayMesh.new()
	look.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	look.material_override = _material
	return look
