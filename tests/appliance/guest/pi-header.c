// SPDX-License-Identifier: GPL-2.0
/*
 * The wires on the emulated Pi's header, with the same files as gpio-sim has.
 *
 * QEMU's GPIO block has no pull-ups and raises no interrupts, but its set and clear registers move
 * an input's level too. So this moves the level, and raises the line's interrupt itself.
 */
#include <linux/gpio/consumer.h>
#include <linux/gpio/driver.h>
#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/irq.h>
#include <linux/irqdesc.h>
#include <linux/kobject.h>
#include <linux/module.h>

enum { BASE = 0x3f200000, FUNCTION = 0, SET = 0x1c, CLEAR = 0x28, LEVEL = 0x34, PINS = 28 };

static void __iomem *registers;
static struct gpio_device *chip;

static int pin_of(struct kobject *folder)
{
	return simple_strtol(kobject_name(folder) + strlen("sim_gpio"), NULL, 10);
}

static ssize_t pull_store(struct kobject *folder, struct kobj_attribute *file, const char *text,
			  size_t size)
{
	int pin = pin_of(folder), irq = gpiod_to_irq(gpio_device_get_desc(chip, pin));

	writel(BIT(pin), registers + (sysfs_streq(text, "pull-up") ? SET : CLEAR));
	if (irq > 0 && irq_has_action(irq))
		generic_handle_irq_safe(irq);
	return size;
}

/* Only an output can light a lamp. */
static ssize_t value_show(struct kobject *folder, struct kobj_attribute *file, char *text)
{
	int pin = pin_of(folder);
	bool output = (readl(registers + FUNCTION + pin / 10 * 4) >> pin % 10 * 3 & 7) == 1;

	return sysfs_emit(text, "%d\n", output && readl(registers + LEVEL) & BIT(pin));
}

static struct kobj_attribute pull = __ATTR_WO(pull), value = __ATTR_RO(value);
static const struct attribute *files[] = { &pull.attr, &value.attr, NULL };

static int __init wire_up(void)
{
	struct kobject *header = kobject_create_and_add("header", kernel_kobj);

	chip = gpio_device_find_by_label("pinctrl-bcm2835");
	registers = ioremap(BASE, PAGE_SIZE);
	if (!header || !chip || !registers)
		return -ENODEV;
	writel(BIT(PINS) - 1, registers + SET);
	for (int pin = 0; pin < PINS; pin++) {
		char name[16];

		snprintf(name, sizeof(name), "sim_gpio%d", pin);
		if (sysfs_create_files(kobject_create_and_add(name, header), files))
			return -ENOMEM;
	}
	return 0;
}

module_init(wire_up);
MODULE_DESCRIPTION("Buttons and a lamp for QEMU's Raspberry Pi");
MODULE_LICENSE("GPL");
