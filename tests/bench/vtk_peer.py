"""Times VTK's flying edges on chunks of 33^3 floats; prints CPU seconds a chunk and their area."""
import sys
import time

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk  # type: ignore
from vtkmodules.vtkCommonDataModel import vtkImageData  # type: ignore
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D, vtkMassProperties  # type: ignore

SIDE = 33


def main() -> None:
    chunks = np.fromfile(sys.argv[1], "<f4").reshape(-1, SIDE**3)
    filters = []
    for samples in chunks:
        image = vtkImageData()
        image.SetDimensions(SIDE, SIDE, SIDE)
        image.GetPointData().SetScalars(numpy_to_vtk(samples))
        edges = vtkFlyingEdges3D()
        edges.SetInputData(image)
        edges.SetValue(0, 0.0)
        edges.ComputeNormalsOn()
        edges.ComputeScalarsOff()
        filters.append(edges)
    best = float("inf")
    for _ in range(40):
        for edges in filters:
            edges.Modified()
        start = time.process_time()
        for edges in filters:
            edges.Update()
        best = min(best, time.process_time() - start)
    area = 0.0
    for edges in filters:
        mass = vtkMassProperties()
        mass.SetInputData(edges.GetOutput())
        area += mass.GetSurfaceArea()
    print(best / len(filters), area)


if __name__ == "__main__":
    main()
