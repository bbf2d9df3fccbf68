// libcvt from C++: an array of floats to OCP's e4m3, saturating, and back.
#include <cvt.h>

#include <iostream>
#include <stdexcept>
#include <vector>

template <typename To, typename From>
static std::vector<To> convert(cvt_format src, const std::vector<From> &in, cvt_format dst)
{
    cvt_policy policy{};
    policy.saturate_overflow = true;
    std::vector<To> out(in.size());
    cvt_status status = cvt_convert_array(src, in.data(), dst, out.data(), in.size(), &policy);
    if (status != CVT_OK)
        throw std::invalid_argument(cvt_status_text(status));
    return out;
}

int main()
{
    const std::vector<float> weights{0.3F, -17.0F, 1000.0F};
    const auto codes = convert<uint8_t>(CVT_F32, weights, CVT_E4M3);
    for (float value : convert<float>(CVT_E4M3, codes, CVT_F32))
        std::cout << value << '\n';
}
