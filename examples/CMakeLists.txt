add_subdirectory(own_router)
add_subdirectory(jacobi)
add_subdirectory(own_study)
