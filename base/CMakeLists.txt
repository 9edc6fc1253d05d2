fabricsim_layer(options.cpp random.cpp text.cpp value_kinds.cpp)
target_link_libraries(fabricsim_base PUBLIC fmt::fmt PRIVATE Boost::headers)
