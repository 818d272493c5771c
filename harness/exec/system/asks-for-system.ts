export const ASKS_FOR_SYSTEM =
  /\b(process|sys|os)\.platform\b|\bplatform(\.system)?\(|os\.(name|type)|runtime\.GOOS|__APPLE__|__linux|__MACH__|target_os|cfg!?\((not\()?(windows|unix)\b/;
