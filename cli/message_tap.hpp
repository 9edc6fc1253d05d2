#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

namespace fabricsim {

/// While it lives, every message of the log goes to a listener instead of being shown.
class MessageTap {
 public:
  using Listener = std::function<void(spdlog::level::level_enum, const std::string& text)>;

  explicit MessageTap(Listener listener) : outer_(spdlog::default_logger()) {
    auto logger = std::make_shared<spdlog::logger>(outer_->name(),
                                                   std::make_shared<Sink>(std::move(listener)));
    logger->set_level(outer_->level());
    spdlog::set_default_logger(std::move(logger));
  }
  MessageTap(const MessageTap&) = delete;
  MessageTap& operator=(const MessageTap&) = delete;
  ~MessageTap() { spdlog::set_default_logger(outer_); }

 private:
  class Sink final : public spdlog::sinks::base_sink<std::mutex> {
   public:
    explicit Sink(Listener listener) : listener_(std::move(listener)) {}

   private:
    void sink_it_(const spdlog::details::log_msg& message) override {
      listener_(message.level, std::string(message.payload.data(), message.payload.size()));
    }
    void flush_() override {}

    Listener listener_;
  };

  std::shared_ptr<spdlog::logger> outer_;
};

}  // namespace fabricsim
