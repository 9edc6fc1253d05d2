add_subdirectory(own_router)
add_subdirectory(jacobi)
